"""Art and a packer for tests of importing. The packer trims and turns frames as real ones do, and
writes each kind of definition. It shares no code with Piena's readers."""
import collections
import json
import plistlib
import random
from xml.etree import ElementTree

from PIL import Image, ImageDraw

# `x` and `y` are on the page; `width` and `height` are upright; `left` and `top` are on the canvas of `size`.
Frame = collections.namedtuple("Frame", "name page x y width height turned left top size")


def block(colour, height, scale=1, mark=0):
    """A block on one cell, low on a tall canvas, with a mark that shows which way is up."""
    picture = Image.new("RGBA", (64 * scale, 128 * scale))
    pen = ImageDraw.Draw(picture)
    outline = [(0, 104), (32, 120), (64, 104), (64, 104 - height), (32, 88 - height), (0, 104 - height)]
    pen.polygon([(x * scale, y * scale) for x, y in outline], fill=colour)
    pen.rectangle([scale * n for n in (18 + mark, 100 - height, 22 + mark, 103 - height)], fill="white")
    return picture


def figure(colour, stride, lean):
    """A thin figure whose size changes from frame to frame."""
    picture = Image.new("RGBA", (64, 128))
    pen = ImageDraw.Draw(picture)
    pen.ellipse((26 + lean, 50 + stride % 3, 38 + lean, 62), fill=(230, 190, 150))
    pen.rectangle((26, 62, 38, 88), fill=colour)
    pen.line((30 - stride, 104, 30, 88, 34, 88, 34 + stride, 104), fill=colour, width=3)
    return picture


def pack(sprites, paths, seed, turn=Image.Transpose.ROTATE_270):
    """Writes the pages, on which the frames touch each other, and returns the frames."""
    names = list(sprites)
    random.Random(seed).shuffle(names)
    pages = [Image.new("RGBA", (128 * len(names), 140)) for _ in paths]
    ends = [0] * len(paths)
    frames = []
    for number, name in enumerate(names):
        page, box = number % len(paths), sprites[name].getbbox()
        part = sprites[name].crop(box)
        turned = turn is not None and (list(sprites).index(name) + seed) % 2 == 0
        frames.append(Frame(name, page, ends[page], seed, *part.size, turned, *box[:2], sprites[name].size))
        part = part.transpose(turn) if turned else part
        pages[page].paste(part, (ends[page], seed))
        ends[page] += part.width
    for page, path in zip(pages, paths):
        page.save(path)
    return frames


def json_frame(frame, **more):
    return {"frame": dict(x=frame.x, y=frame.y, w=frame.width, h=frame.height), "rotated": frame.turned,
            "spriteSourceSize": dict(x=frame.left, y=frame.top, w=frame.width, h=frame.height),
            "sourceSize": dict(zip("wh", frame.size)), "pivot": dict(x=0.5, y=0.5), **more}


def write_hash(path, sprites, seed, **more):
    frames = pack(sprites, [path.with_suffix(".png")], seed)
    path.write_text(json.dumps({"frames": {f"{one.name}.png": json_frame(one, **more) for one in frames},
                                "meta": {"image": f"{path.stem}.png"}}, indent=1))


def write_array(path, sprites, seed):
    frames = pack(sprites, [path.with_suffix(".png")], seed)
    path.write_text(json.dumps({"frames": [json_frame(one, filename=one.name) for one in frames],
                                "meta": {"image": f"{path.stem}.png"}}))


def two_pages(path):
    return [path.with_name(f"{path.stem}-{page}.png") for page in range(2)]


def write_multipack(path, sprites, seed):
    frames = pack(sprites, two_pages(path), seed)
    path.write_text(json.dumps({"textures": [
        dict(image=page.name, frames=[json_frame(one, filename=one.name) for one in frames if one.page == n])
        for n, page in enumerate(two_pages(path))]}))


def plist_frame(one, version):
    offset = (one.left + (one.width - one.size[0]) / 2, (one.size[1] - one.height) / 2 - one.top)
    rect = "{{%d,%d},{%d,%d}}" % (one.x, one.y, one.width, one.height)
    if version == 0:
        return dict(x=one.x, y=one.y, width=one.width, height=one.height, offsetX=offset[0],
                    offsetY=offset[1], originalWidth=one.size[0], originalHeight=one.size[1])
    if version == 3:
        return dict(textureRect=rect, spriteOffset="{%g,%g}" % offset, spriteSourceSize="{%d,%d}" % one.size,
                    spriteSize="{%d,%d}" % (one.width, one.height), textureRotated=one.turned)
    return dict(frame=rect, offset="{%g, %g}" % offset, sourceSize="{%d, %d}" % one.size, rotated=one.turned)


def write_plist(path, sprites, seed, version):
    turn = Image.Transpose.ROTATE_270 if version > 1 else None
    frames = pack(sprites, [path.with_suffix(".png")], seed, turn)
    metadata = {"metadata": dict(format=version, textureFileName=f"{path.stem}.png")} if version else {}
    by_name = {one.name: plist_frame(one, version) for one in frames}
    path.write_bytes(plistlib.dumps({"frames": by_name, **metadata}))


def write_sparrow(path, sprites, seed):
    root = ElementTree.Element("TextureAtlas", imagePath=f"{path.stem}.png")
    for one in pack(sprites, [path.with_suffix(".png")], seed):
        width, height = (one.height, one.width) if one.turned else (one.width, one.height)
        values = dict(name=one.name, x=one.x, y=one.y, width=width, height=height, frameX=-one.left,
                      frameY=-one.top, frameWidth=one.size[0], frameHeight=one.size[1],
                      rotated=str(one.turned).lower())
        ElementTree.SubElement(root, "SubTexture", {key: str(value) for key, value in values.items()})
    ElementTree.indent(root)
    ElementTree.ElementTree(root).write(path, encoding="utf-8")


def write_libgdx(path, sprites, seed, old):
    frames = pack(sprites, two_pages(path), seed, Image.Transpose.ROTATE_90)
    lines = []
    for number, page in enumerate(two_pages(path)):
        lines += ["", page.name, "size: 1, 1", "filter: Nearest, Nearest"]
        for one in (one for one in frames if one.page == number):
            place, size = f"{one.x}, {one.y}", f"{one.width}, {one.height}"
            offset, canvas = f"{one.left}, {one.size[1] - one.top - one.height}", "%d, %d" % one.size
            lines += [one.name, f"  rotate: {str(one.turned).lower()}", "  index: -1"]
            lines += ([f"  xy: {place}", f"  size: {size}", f"  orig: {canvas}", f"  offset: {offset}"]
                      if old else [f"bounds:{place},{size}", f"offsets:{offset},{canvas}"])
    path.write_text("\n".join(lines) + "\n")


# By the name of the definition's file.
WRITERS = {
    "hash.json": write_hash,
    "array.json": write_array,
    "multipack.json": write_multipack,
    **{f"format-{n}.plist": lambda *given, n=n: write_plist(*given, n) for n in range(4)},
    "sparrow.xml": write_sparrow,
    "old.atlas": lambda *given: write_libgdx(*given, True),
    "new.atlas": lambda *given: write_libgdx(*given, False),
}
