/* How TMX spells what Tiled's JSON has. The reader and the writer both go by this. */

#include "config.h"

#include "formats/tiled/keep-tiled-tree-private.h"
#include "formats/tiled/keep-tmx-forms-private.h"

#define OWNERS                                                                                     \
  "map tileset tile terrain wangset wangcolor wangcornercolor wangedgecolor layer objectgroup "    \
  "imagelayer group object property item"

/* In the order in which they are written. */
static const KeepTmxForm forms[] = {
  { "editorsettings", "map tileset", "editorsettings", KEEP_TMX_OBJECT },
  { "chunksize", "editorsettings", "chunksize", KEEP_TMX_OBJECT },
  { "export", "editorsettings", "export", KEEP_TMX_OBJECT },
  { "tileoffset", "tileset", "tileoffset", KEEP_TMX_OBJECT },
  { "grid", "tileset", "grid", KEEP_TMX_OBJECT },
  { "transformations", "tileset", "transformations", KEEP_TMX_OBJECT },
  { "properties", OWNERS, "properties", KEEP_TMX_WRAPPER },
  { "property", "properties", "properties", KEEP_TMX_ITEM },
  { "item", "property item", "value", KEEP_TMX_ITEM },
  { "image", "tileset tile imagelayer", "image", KEEP_TMX_IMAGE },
  { "tileset", "map", "tilesets", KEEP_TMX_ITEM },
  { "tileset", "template", "tileset", KEEP_TMX_OBJECT },
  { "object", "template", "object", KEEP_TMX_OBJECT },
  { "terraintypes", "tileset", "terrains", KEEP_TMX_WRAPPER },
  { "terrain", "terraintypes", "terrains", KEEP_TMX_ITEM },
  { "tile", "tileset", "tiles", KEEP_TMX_ITEM },
  { "objectgroup", "tile", "objectgroup", KEEP_TMX_OBJECT, "objectgroup" },
  { "animation", "tile", "animation", KEEP_TMX_WRAPPER },
  { "frame", "animation", "animation", KEEP_TMX_ITEM },
  { "wangsets", "tileset", "wangsets", KEEP_TMX_WRAPPER },
  { "wangset", "wangsets", "wangsets", KEEP_TMX_ITEM },
  { "wangcolor", "wangset", "colors", KEEP_TMX_ITEM },
  { "wangedgecolor", "wangset", "edgecolors", KEEP_TMX_ITEM },
  { "wangcornercolor", "wangset", "cornercolors", KEEP_TMX_ITEM },
  { "wangtile", "wangset", "wangtiles", KEEP_TMX_ITEM },
  { "layer", "map group", "layers", KEEP_TMX_ITEM, "tilelayer" },
  { "objectgroup", "map group", "layers", KEEP_TMX_ITEM, "objectgroup" },
  { "imagelayer", "map group", "layers", KEEP_TMX_ITEM, "imagelayer" },
  { "group", "map group", "layers", KEEP_TMX_ITEM, "group" },
  { "data", "layer", "data", KEEP_TMX_CELLS },
  { "chunk", "data", "chunks", KEEP_TMX_ITEM },
  { "object", "objectgroup", "objects", KEEP_TMX_ITEM },
  { "ellipse", "object", "ellipse", KEEP_TMX_FLAG },
  { "capsule", "object", "capsule", KEEP_TMX_FLAG },
  { "point", "object", "point", KEEP_TMX_FLAG },
  { "polygon", "object", "polygon", KEEP_TMX_POINTS },
  { "polyline", "object", "polyline", KEEP_TMX_POINTS },
  { "text", "object", "text", KEEP_TMX_OBJECT },
  { NULL },
};

/* They end with one that has no element. */
const KeepTmxForm *
keep_tmx_list_forms (void)
{
  return forms;
}

/* What JSON has for an attribute of that name: a number, a boolean or a string. */
KeepJsonType
keep_tmx_get_attribute_type (const char *name)
{
  if (keep_is_one_of (name, "id x y width height gid rotation opacity tileid duration tile "
                            "probability tilewidth tileheight spacing margin tilecount columns "
                            "firstgid offsetx offsety parallaxx parallaxy parallaxoriginx "
                            "parallaxoriginy nextlayerid nextobjectid compressionlevel "
                            "hexsidelength skewx skewy pixelsize"))
    return KEEP_JSON_NUMBER;
  if (keep_is_one_of (name, "visible locked infinite repeatx repeaty hflip vflip dflip rotate "
                            "preferuntransformed wrap bold italic underline strikeout kerning"))
    return KEEP_JSON_BOOLEAN;
  return KEEP_JSON_STRING;
}
