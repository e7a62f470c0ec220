"""Results as one HTML page, with a picture of each failure."""

import base64
from collections.abc import Iterator, Mapping, Sequence
from html import escape

from mjmodels.evaluation.reliability import diagram
from mjmodels.evaluation.results import Result

HEAD = """<!doctype html><meta charset="utf-8"><title>mjbuild eval</title>
<style>
body { font: 15px system-ui; max-width: 70rem; margin: 2rem auto; padding: 0 1rem }
td { padding: .1rem .8rem .1rem 0 } td + td { text-align: right }
figure { display: inline-block; margin: 1rem 1rem 0 0 } img { max-width: 100%; max-height: 32rem }
</style>"""


def rows(counts: Mapping[str, tuple[int, int]]) -> Iterator[tuple[str, str, str]]:
    for what, (times, total) in counts.items():
        yield what, f"{times} of {total}", f"{times / total:.1%}"


def page(results: Mapping[str, Sequence[Result]]) -> str:
    """`results` is keyed by the folder that was measured."""
    parts = [HEAD]
    for folder, suites in results.items():
        for result in suites:
            parts.append(f"<h2>{escape(folder)}: {result.name}</h2><table>")
            parts += ["<tr><td>" + "<td>".join(map(escape, row)) for row in rows(result.counts)]
            parts.append("</table>")
            parts += [f"<p>{diagram(result.outcomes)}</p>"] * bool(result.outcomes)
            for failure in result.failures:
                data = base64.b64encode(failure.jpeg or b"").decode()
                image = f'<img alt="" src="data:image/jpeg;base64,{data}">' if data else ""
                caption = f"<b>{failure.stage}</b> {escape(failure.name)}: {escape(failure.detail)}"
                parts.append(f"<figure>{image}<figcaption>{caption}</figcaption></figure>")
    return "\n".join(parts)
