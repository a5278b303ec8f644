/* Both of Tiled's formats are read into, and written from, a tree in the shape of its JSON one.
 *
 * An import takes from that tree what a room or a profile has a member for, and keeps the rest in
 * the member "tiled" of each record, layer, tile and so on. An export starts from that rest. */

#pragma once

#include "formats/tiled/keep-tiled.h"
#include "looks/keep-look-finder-private.h"
#include "model/keep-snapshot-private.h"
#include "storage/file/keep-temporary-private.h"
#include "json/keep-json-private.h"

#define KEEP_MAX_MAP_SIDE 65536
#define KEEP_MAX_GID (1 << 24)

/* The top bits of a cell. The fourth turns a hexagon, and means nothing here. */
#define KEEP_GID_FLIP_X (1U << 31)
#define KEEP_GID_FLIP_Y (1U << 30)
#define KEEP_GID_FLIP_DIAGONAL (1U << 29)
#define KEEP_GID_FLIPS (7U << 29)
#define KEEP_GID_NUMBER ((1U << 28) - 1)

/* The properties of an export. The map's has the room as it was, to tell what was changed since. */
#define KEEP_PROPERTY_PREFIX "tilekeep:"
#define KEEP_PROPERTY_BASELINE "tilekeep:baseline"
#define KEEP_PROPERTY_LAYER "tilekeep:layer"
#define KEEP_PROPERTY_JSON "tilekeep:json"
/* Of a tile that an export drew: the room's tile, and whether it is one of that's auto-tiled looks.
 */
#define KEEP_PROPERTY_TILE "tilekeep:tile"
#define KEEP_PROPERTY_LOOK "tilekeep:look"
/* Of a tileset in an export of version 0.1: the room's tile for its first. */
#define KEEP_PROPERTY_FIRST_TILE "tilekeep:firstTile"

/* Members that a tree has beside Tiled's own. */
/* The texts of unknown XML elements. */
#define KEEP_TILED_ELEMENTS "tilekeep:elements"
/* By name, what is unknown in elements such as <image>, which JSON has no object for. */
#define KEEP_TILED_INNER "tilekeep:inner"
/* Those members and properties of an object that come from its template or its tile. */
#define KEEP_TILED_INHERITED "tilekeep:inherited"
/* What Tiled knows of the members under "tiled". It drops the others when it saves, which is no
 * wish to remove them. */
#define KEEP_TILED_KNOWN_REST                                                                      \
  "class template point name probability objectgroup properties "                                  \
  "propertytypes " KEEP_TILED_INHERITED
/* In a room's "tiled": the notes of the maps that were brought back. */
#define KEEP_TILED_NOTES "returns"
/* Where they lie in a room whose "tiled" is the game's own. */
#define KEEP_TILED_SPARE_NOTES "tilekeep:returns"
/* In a baseline's entry of a layer: the id that the export had for one that was renamed since, and
 * whether the map had lost it when it was last brought back. */
#define KEEP_ENTRY_EXPORTED_ID "tilekeep:exportedId"
#define KEEP_ENTRY_DELETED "tilekeep:deleted"
/* The XML element for an unknown member that cannot be an attribute. */
#define KEEP_TMX_JSON "tilekeep-json"

/* A name that is being declared cannot stand in parentheses. */
/* NOLINTBEGIN(bugprone-macro-parentheses) */

/* Each object of the list @name of @object, which may be NULL. */
#define KEEP_TILED_FOREACH(item, object, name)                                                     \
  for (guint item##_index = 0, item##_once = 1; item##_once; item##_once = 0)                      \
    for (JsonObject * item; ((item) = keep_tiled_next (object, name, &item##_index)) != NULL;)

/* The name of each member that @object has at the start, in order. It may be NULL. */
#define KEEP_TILED_FOREACH_MEMBER(name, object)                                                    \
  for (g_auto (KeepNames) name##_all = keep_tiled_list_names (object); name##_all.next != NULL;    \
       name##_all.next = NULL)                                                                     \
    for (const char *name; ((name) = keep_names_next (&name##_all)) != NULL;)

/* NOLINTEND(bugprone-macro-parentheses) */

typedef struct
{
  GList *all;
  GList *next;
} KeepNames;

typedef void (*KeepTiledFunc) (JsonObject *object, const char *role, gpointer user_data);
typedef gboolean (*KeepPieceFunc) (guint index, gpointer user_data, GError **error);
/* Gives one number of a tile for another; a negative one for none. */
typedef gint64 (*KeepRenumberFunc) (KeepTile tile, gpointer user_data);

typedef enum
{
  KEEP_TMX_OBJECT,
  KEEP_TMX_ITEM,    /* an object in a list */
  KEEP_TMX_WRAPPER, /* lies around the items of a list */
  KEEP_TMX_FLAG,
  KEEP_TMX_POINTS,
  KEEP_TMX_IMAGE,
  KEEP_TMX_CELLS,
} KeepTmxShape;

/* An XML element, and the member that JSON has for it. */
typedef struct
{
  const char *element;
  const char *parents; /* separated by spaces */
  const char *member;
  KeepTmxShape shape;
  const char *type; /* of a layer */
} KeepTmxForm;

typedef enum
{
  KEEP_PAIR_PLAIN,
  KEEP_PAIR_SPELLED, /* an export writes even its usual value, since engines expect it */
  KEEP_PAIR_COLOR,
  KEEP_PAIR_POINT, /* Tiled has two members, whose names end in x and y */
} KeepPairKind;

/* A member of Tiled's, and ours that means the same. A list of these ends with an empty one. */
typedef struct
{
  const char *theirs;
  const char *ours;
  const char *usual; /* as JSON, what both mean by its absence; may be NULL */
  KeepPairKind kind;
} KeepMemberPair;

/* A layer of any type. */
typedef struct
{
  JsonObject *json;
  char *path;   /* the names of its groups and its own, and a number where two would be the same */
  gint64 group; /* its index; -1 for none */
  KeepLayerType type;
} KeepMapLayer;

typedef struct
{
  JsonObject *json;
  char *source; /* NULL if it is in the map */
  guint32 first_gid;
  guint32 n_tiles;   /* the ids of a collection of images may have gaps */
  GHashTable *tiles; /* what it says of its tiles, by id */
} KeepMapTileset;

/* All its paths are absolute, and its objects have what they inherit. */
struct _KeepTiledMap
{
  char *path;
  JsonObject *json;
  GPtrArray *cells; /* of GBytes: the text of each tile layer or chunk */
  GArray *tilesets;
  GArray *layers; /* back to front, each group after what is in it */
};

/* @gids are those of the one row @cells. */
typedef gboolean (*KeepRowFunc) (KeepRect cells,
                                 const guint32 *gids,
                                 gpointer user_data,
                                 GError **error);

/* One of a profile's tilesets that Tiled can have as it is. */
typedef struct
{
  char *name;
  JsonObject *json;
  gint64 first_id;
  guint32 n_ids; /* how many cells have an id by that */
  guint32 n_cells;
  GHashTable *entries; /* of `tiles`, by cell */
} KeepProfileTileset;

/* A profile as a tree, to read its tilesets from and to add a map's to. It loads no image. */
typedef struct
{
  JsonObject *json;
  GBytes *text; /* what it started as; NULL for a new one */
  char *folder;
  char *base; /* the folder from which the paths in rooms and under "tiled" count */
  double cell_size[2];
  gboolean is_imported;
  GPtrArray *tilesets;
  GHashTable *owners; /* by the id of each entry of `tiles`: its KeepProfileTileset, or NULL */
  GHashTable *cells;  /* likewise, its cell */
  gint64 last_id;
  GHashTable *files; /* GBytes by name: embedded images, to be written beside it */
  JsonObject *enums; /* of the project of the map that is being added; may be NULL */
} KeepMapProfile;

/* The room's tile for each tile of one map. */
typedef struct
{
  const KeepTiledMap *map;
  KeepMapProfile *profile;
  KeepProfileTileset **tilesets; /* for each of the map's; NULL where its tiles say what they are */
  KeepProfile *rooms;            /* NULL for an import */
  GHashTable *plain_gids;        /* for an import: by the room's tile that an export named */
  GPtrArray *conflicts;          /* for a map that comes back */
  JsonObject *adopted;           /* the tilesets that the profile took over, by name */
  guint32 n_gids;
  GMutex lock; /* for looking a tile up, which may add to the profile */
} KeepMapTiles;

/* What it takes to turn records into objects and back. */
typedef struct
{
  KeepProfile *profile;
  KeepRect cells; /* where the map lies in the room */
  double cell_size[2];
  gboolean is_imported;
  gboolean is_plain;      /* as version 0.1 exported them: points without properties */
  GHashTable *object_ids; /* by a record's id as JSON; may be NULL */
  GHashTable *record_ids; /* the reverse */
  GHashTable *layers;     /* the ids of the object layers that were exported; may be NULL */
} KeepObjectSpace;

/* A file that is written in order. After a failure it writes nothing more, and says so at its end.
 */
typedef struct
{
  KeepTemporary file;
  GString *text; /* to append to; keep_export_stream_flush() takes it away */
  GError *error;
  gboolean is_xml;
  gboolean needs_comma;
  GQueue texts; /* that wait to be written, each before the text of its thread */
  GQueue threads;
} KeepExportStream;

/* A record in an export. */
typedef struct
{
  KeepHandle handle;
  guint32 id;      /* of its object; 0 for a chunk, which becomes none */
  KeepLayer layer; /* its object layer; KEEP_MAIN_LAYER for that of its kind */
  double order;
} KeepExportRecord;

/* What an export holds of its room. */
typedef struct
{
  KeepSnapshot *snapshot;
  KeepObjectSpace space;
  gboolean is_infinite;
  GPtrArray *layers; /* the entry of each, whose "tiled" has its id in the map */
  GArray *records;   /* kind by kind, the chunks last */
  guint32 next_layer_id;
  guint32 next_object_id;
  KeepMapProfile *profile;
  GHashTable *missing; /* the paths of the templates and tilesets that are not where they were */
} KeepExportContent;

/* A tile on a sheet that an export draws. */
typedef struct
{
  KeepTile tile;
  KeepCellLook look; /* without parts for the tile's own; only as long as it has parts */
} KeepSheetTile;

typedef struct
{
  KeepProfile *profile;
  KeepRect picture; /* the size of each, and its offset, in pixels */
  guint32 first_gid;
  GPtrArray *tiles;
  char *path;
  KeepTemporary file;
} KeepExportSheet;

typedef struct _KeepExportSheets KeepExportSheets;
typedef struct _KeepExportTilesets KeepExportTilesets;
typedef struct _KeepCellWriter KeepCellWriter;

/* Some rows of a layer, whose looks were found apart from the others'. */
typedef struct
{
  KeepRect cells;
  KeepLookFinder finder;
  KeepExportSheets *looks; /* NULL where no cell can have one */
  guint32 *gids;
} KeepBand;

/* The room that an export carries, as far as the map shows it. */
typedef struct
{
  KeepRoom *room;
  JsonObject *facts; /* its header, which also says how it was exported */
  KeepRect cells;
  gboolean is_infinite;
  guint64 digest;
} KeepBaseline;

/* What a room remembers of a map that was brought back. */
typedef struct
{
  JsonObject *json; /* NULL if the room has forgotten it, or it is damaged */
  GBytes *cells;
  char *file;           /* the map's name, to show */
  gboolean is_outdated; /* a later version has corrected it */
  guint index;          /* in the room's list */
} KeepMapNote;

/* A map that is being brought back. */
typedef struct
{
  const KeepTiledMap *map;
  gboolean is_whole; /* unless one layer was chosen */
  KeepBaseline baseline;
  KeepMapProfile *profile;
  KeepMapTiles tiles;
  GHashTable *taken_ids;  /* of the baseline's layers and the new ones */
  const char **layer_ids; /* for each of the map's layers: that of the room's, or NULL */
  GPtrArray *deleted;     /* the baseline's entries of the layers that the map no longer has */
  GPtrArray *conflicts;   /* those that the merge of cells and records does not find */
  JsonObject *exported;   /* the header, layers and tilesets of the export, as a note has them */
  GPtrArray *notes;       /* all of that export */
  const KeepMapNote *last_note; /* has the changes that are made already; may be NULL */
  KeepSnapshot *last;           /* the room that it describes */
  JsonObject *note;             /* for the next time */
  KeepEditBatch *painted;       /* its cells */
} KeepReturn;

static inline const KeepMapLayer *
keep_tiled_map_get_layer (const KeepTiledMap *self, guint index)
{
  return &g_array_index (self->layers, KeepMapLayer, index);
}

static inline const KeepMapTileset *
keep_tiled_map_get_tileset (const KeepTiledMap *self, guint index)
{
  return &g_array_index (self->tilesets, KeepMapTileset, index);
}

/* The tree of the last note; NULL if there is none. */
static inline JsonObject *
keep_return_get_last (const KeepReturn *self)
{
  return self->last_note != NULL ? self->last_note->json : NULL;
}
