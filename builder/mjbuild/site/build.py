"""The steps of `mjbuild dist`. Their result is cached by the content of all that goes in."""

import importlib.metadata
import json
import shutil
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

from mjbuild.compiler.assets import write_runtime
from mjbuild.files.cache import cached_folder, work_folder
from mjbuild.files.paths import list_files, real_path
from mjbuild.files.rules import load_rules
from mjbuild.files.swap import replacing
from mjbuild.node.process import node_command, node_executable, node_version, npm_project
from mjbuild.node.twin import check_twin, write_site_vectors
from mjbuild.site.bundle import bundle_app, check_cache_path, copy_app
from mjbuild.site.licences import licences_text, model_credits
from mjbuild.site.settings import Settings
from mjbuild.site.sources import read_sources
from mjmodels import manifest
from mjmodels.files import content_key

# Lists what a build wrote, which is all that the next one may replace.
RECORD = ".mjbuild.json"
# The packages whose versions can change the compiled module, or the outcome of its check.
TOOLS = ("numpy", "onnx", "onnxruntime", "ziglang")

Step = Callable[[str], AbstractContextManager[object]]


def build_site(out: Path, settings: Settings, step: Step = nullcontext) -> None:
    """Builds the site into `out`. Each step runs inside `step(title)`."""
    with replacing(out, recorded_files) as new:
        with step("Check the settings and the models"):
            site = _app_settings(settings)
            sources = read_sources()
            key = _site_key(settings, site, sources)
        built = cached_folder(
            "sites", key, lambda folder: _assemble(settings, site, sources, step, folder)
        )
        with step(f"Write {out}"):
            names = sorted(list_files(built))
            for name in names:
                (new / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(built / name, new / name)
            (new / RECORD).write_bytes(json.dumps({"format": 1, "files": names}).encode())


def recorded_files(site: Path) -> set[str]:
    try:
        return {RECORD, *json.loads((site / RECORD).read_bytes())["files"]}
    except OSError, ValueError, LookupError, TypeError:
        return set()


def _app_settings(settings: Settings) -> dict[str, object]:
    """The `Site` of `pwa/src/site.ts`, less what was left to the app."""
    site = {
        "name": settings.name,
        "short_name": settings.short_name or settings.name,
        "theme_colour": settings.theme_colour,
        "background_colour": settings.background_colour,
        "icon": settings.icon and str(real_path(settings.icon)),
        "language": settings.language,
        "rules": settings.rules and load_rules(settings.rules),
        "house_rules": [{"name": name} | load_rules(rules) for name, rules in settings.house_rules],
    }
    return {key: value for key, value in site.items() if value}


def _site_key(settings: Settings, site: Mapping[str, object], sources: Mapping[str, bytes]) -> str:
    facts = [
        site,
        settings.runtime,
        manifest.load(settings.models).to_json(),
        model_credits(settings.models),
        node_version(node_executable()),
        [importlib.metadata.version(tool) for tool in TOOLS],
        list(sources),
    ]
    icon = settings.icon.read_bytes() if settings.icon else b""
    return content_key([json.dumps(facts).encode(), icon, *sources.values()])


def _assemble(
    settings: Settings,
    site: Mapping[str, object],
    sources: Mapping[str, bytes],
    step: Step,
    out: Path,
) -> None:
    with step("Get the npm packages"):
        check_cache_path()
        project = npm_project()
    with work_folder(project / "work") as work:
        public = work / "public"
        public.mkdir()
        with step("Check the app's scoring against the reference vectors"):
            shutil.copyfile(_passed_vectors(sources), public / "vectors.json")
        with step(f"Prepare the models for the {settings.runtime} runtime"):
            write_runtime(settings.models, settings.runtime, public / "runtime")
        with step("Bundle the app"):
            licences = licences_text(project / "node_modules", settings.runtime, settings.models)
            (public / "licences.txt").write_bytes(licences.encode())
            bundle_app(copy_app(sources, work), public, settings.runtime, site, out)


def _passed_vectors(sources: Mapping[str, bytes]) -> Path:
    """The site's vectors, which enter the cache only once the twin has passed the full set."""

    def check(folder: Path) -> None:
        check_twin()
        write_site_vectors(folder / "vectors.json")

    twin = Path(node_command("verify")[-1]).read_bytes()
    python = [code for name, code in sources.items() if name.startswith(("builder/", "scoring/"))]
    return cached_folder("vectors", content_key([twin, *python]), check) / "vectors.json"
