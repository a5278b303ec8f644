"""A tileset that grows as pictures are added."""
from pathlib import Path

from PIL import Image

from pixels import Picture


class Sheet:
    def __init__(self, name: str, columns: int) -> None:
        self.name = name
        self.columns = columns
        self.pictures: list[Picture] = []

    def add(self, picture: Picture) -> int:
        """Gives the picture's cell. Equal pictures share one."""
        if picture not in self.pictures:
            self.pictures.append(picture)
        return self.pictures.index(picture)

    def save(self, folder: Path) -> dict[str, object]:
        """Gives its entry for the profile's `tilesets`."""
        width, height = self.pictures[0].size
        rows = -(-len(self.pictures) // self.columns)
        image = Image.new("RGBA", (self.columns * width, rows * height))
        for cell, picture in enumerate(self.pictures):
            image.paste(picture, (cell % self.columns * width, cell // self.columns * height))
        image.save(folder / f"{self.name}.png", optimize=True)
        return {"image": f"{self.name}.png", "tileWidth": width, "tileHeight": height}
