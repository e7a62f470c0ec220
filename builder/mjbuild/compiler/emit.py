"""Writes the C that calls the kernels, and gathers the weights that it will read."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from mjbuild.compiler import steps
from mjbuild.compiler.convolutions import GAINS, Layer, fit, stored_channels
from mjbuild.compiler.pack import deflate, pack_floats, pack_layer
from mjbuild.compiler.steps import Step, Window


@dataclass(frozen=True)
class Network:
    members: Sequence[Step]
    # The input's height and width, where they are fixed. It only guides the choice of kernels.
    side: int | None = None


@dataclass(frozen=True)
class Program:
    source: str
    weights: bytes


def emit(networks: Mapping[str, Network]) -> Program:
    """Each network becomes an export `float *name(input, height, width)`, channels last."""
    module = _Module()
    bodies = [module.network(name, network) for name, network in networks.items()]
    lines = [
        *(f'#include "{header}.h"' for header in ("frame", "head", "unpack", *GAINS)),
        *module.declarations,
        *(
            f"OUTLINE void {name}(const Layer *layer, Map in, Map out) {{ {call}; }}"
            for call, name in module.kernels.items()
        ),
        "uint8_t *EXPORT(new_weights)(int bytes) {",
        f"  return bytes == {sum(map(len, module.weights))} ? unread = reserve(bytes) : NULL;",
        "}",
        _function("void EXPORT(unpack_weights)(void)", module.unpacking),
        *bodies,
    ]
    return Program("\n".join(lines) + "\n", deflate(module.weights))


def assign_slots(order: Sequence[Step]) -> dict[Step, int]:
    """Gives each tensor the first slot that holds nothing still to be read."""
    last_read = {source: index for index, step in enumerate(order) for source in step.sources}
    slots: dict[Step, int] = {}
    for index, step in enumerate(order):
        busy = {slot for held, slot in slots.items() if last_read[held] >= index}
        slots[step] = min(set(range(len(busy) + 1)) - busy)
    return slots


def _function(signature: str, body: Sequence[str]) -> str:
    return "\n".join([f"{signature} {{", *(f"  {line}" for line in body), "}"])


def _windows(step: Step) -> list[Window]:
    if isinstance(step, steps.Convolve):
        return [step.window, *[Window(2, 2, 0)] * step.pooled]
    return [step.window] if isinstance(step, steps.MaxPool) else []


def _extent(step: Step, of_source: str) -> str:
    """The C for a step's height or width."""
    if isinstance(step, steps.PoolFields):
        return "1"
    for window in _windows(step):
        of_source = f"({of_source} + {2 * window.padding - window.side}) / {window.stride} + 1"
    return f"2 * {of_source}" if isinstance(step, steps.Upsample) else of_source


def _fit_layers(order: Sequence[Step], input_side: int | None) -> dict[Step, Layer]:
    sides: dict[Step, int] = {}
    layers: dict[Step, Layer] = {}
    for step in order:
        side = sides[step.sources[0]] if step.sources else input_side or 0
        if isinstance(step, steps.Convolve):
            layers[step] = fit(step, side if input_side else None)
        for window in _windows(step):
            side = (side + 2 * window.padding - window.side) // window.stride + 1
        sides[step] = 2 * side if isinstance(step, steps.Upsample) else side
    return layers


def _float(value: float) -> str:
    return f"{value:.9e}f"


class _Module:
    def __init__(self) -> None:
        self.declarations: list[str] = []
        self.unpacking: list[str] = []
        self.weights: list[bytes] = []
        # Layers of one shape share their code.
        self.kernels: dict[str, str] = {}

    def network(self, name: str, network: Network) -> str:
        body = ["float *mean;", "uint8_t *scratch;"]
        for index, output in enumerate(network.members):
            lines, last = self.member(output, network.side)
            if index == 0:
                count = f"{last}.height * {last}.width * {output.channels}"
                lines += [f"mean = reserve({count} * sizeof(float));", "scratch = top;"]
            lines += [f"average({last}, mean, {output.channels}, {index});", "top = scratch;"]
            body += ["{", *(f"  {line}" for line in lines), "}"]
        signature = f"float *EXPORT({name})(const float *input, int height, int width)"
        return _function(signature, [*body, "return mean;"])

    def member(self, output: Step, side: int | None) -> tuple[list[str], str]:
        order = steps.in_order(output)
        slots, layers = assign_slots(order), _fit_layers(order, side)
        names = {step: f"m{index}" for index, step in enumerate(order)}
        lines = [f"Slot slots[{max(slots.values()) + 1}] = {{0}};"]
        for step in order:
            sources = [names[source] for source in step.sources]
            prefix = f"{sources[0]}." if sources else ""
            size = ", ".join(_extent(step, prefix + axis) for axis in ("height", "width"))
            channels = stored_channels(step) * (1 if step.grid else 2)
            borders = [layer.border for reader, layer in layers.items() if step in reader.sources]
            layout = f"{size}, {channels}, {max(borders, default=0)}"
            lines.append(f"Map {names[step]} = new_map(&slots[{slots[step]}], {layout});")
            lines.append(self.call(step, layers, ", ".join([*sources, names[step]])) + ";")
        return lines, names[output]

    def call(self, step: Step, layers: Mapping[Step, Layer], maps: str) -> str:
        limits = f"(Range){{{step.grid.low}, {step.grid.high}}}" if step.grid else ""
        match step:
            case steps.Quantise():
                return f"quantise(input, {maps}, {_float(step.scale)}, {limits})"
            case steps.Convolve():
                return self.convolution(step, layers[step], maps)
            case steps.MaxPool(window=window):
                return f"max_pool({maps}, {window.side}, {window.stride}, {window.padding})"
            case steps.Add():
                factors = ", ".join(_float(source.scale / step.scale) for source in step.sources)
                return f"add({maps}, {factors}, {limits})"
            case steps.Upsample():
                return f"upsample({maps})"
            case steps.PoolFields(sources=(source,)):
                turns = source.channels // step.channels
                return f"pool_fields({maps}, {step.channels}, {turns}, {_float(source.scale)})"
            case steps.Linear(sources=(source,)):
                unpack = f"take_floats({step.weights.size})"
                table = self.constant("float *", unpack, pack_floats(step.weights))
                return f"linear({maps}, {source.channels}, {step.channels}, {table})"
            case steps.Silu():
                return f"silu({maps}, {step.channels})"
        raise AssertionError(step)

    def convolution(self, step: steps.Convolve, layer: Layer, maps: str) -> str:
        window, (count, _, _, inputs) = layer.window, layer.filters.shape
        fields = (window.side, window.stride, window.padding, layer.groups, inputs)
        fields_out = (count // layer.groups, int(step.pooled), int(step.grid is None))
        named = (".clamped = true",) * layer.clamped
        named += (f".field = {layer.field}",) * (layer.method == "quarter_turn")
        shape = f"(Shape){{{', '.join(map(str, fields + fields_out + named))}}}"
        call = f"{layer.method}({shape}, layer, in, out)"
        kernel = self.kernels.setdefault(call, f"{layer.method}_{len(self.kernels)}")
        unpack = f"take_layer({shape}, {layer.method}_weights)"
        return f"{kernel}(&{self.constant('Layer', unpack, pack_layer(layer, step.grid))}, {maps})"

    def constant(self, c_type: str, unpack: str, packed: list[bytes]) -> str:
        name = f"weights_{len(self.weights)}"
        self.declarations.append(f"static {c_type} {name};")
        self.unpacking.append(f"{name} = {unpack};")
        self.weights += packed
        return name
