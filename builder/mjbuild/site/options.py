"""The choices on a command line, which go over those in the settings file."""

from dataclasses import asdict, dataclass, replace
from pathlib import Path

from mjbuild.site.settings import FILE_NAME, Settings, read_settings


@dataclass(frozen=True)
class SiteOptions:
    config: Path | None = None
    models: Path | None = None
    runtime: str | None = None
    rules: str | None = None

    @property
    def file(self) -> Path:
        return self.config or Path(FILE_NAME)

    def settings(self) -> Settings:
        """The settings file, with the command line over it."""
        base = read_settings(self.file) if self.config or self.file.exists() else Settings()
        return replace(
            base,
            models=self.models or base.models,
            runtime=self.runtime or base.runtime,
            rules=self.rules or base.rules,
        )

    def arguments(self) -> list[str]:
        return [f"--{name}={value}" for name, value in asdict(self).items() if value]
