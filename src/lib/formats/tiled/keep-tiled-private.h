/* Both of Tiled's formats are read into, and written from, the shape of its JSON one. */

#pragma once

#include "formats/tiled/keep-tiled.h"
#include "model/keep-snapshot-private.h"
#include "storage/file/keep-temporary-private.h"
#include "json/keep-json-private.h"

#define KEEP_MAX_MAP_SIDE 65536

/* The top bits of a cell. The fourth turns a hexagon, and means nothing here. */
#define KEEP_GID_FLIP_X (1U << 31)
#define KEEP_GID_FLIP_Y (1U << 30)
#define KEEP_GID_FLIP_DIAGONAL (1U << 29)
#define KEEP_GID_FLIPS (7U << 29)
#define KEEP_GID_NUMBER ((1U << 28) - 1)

/* The properties of an export. The map's has the room as it was, to tell what was changed since. */
#define KEEP_PROPERTY_BASELINE "tilekeep:baseline"
#define KEEP_PROPERTY_FIRST_TILE "tilekeep:firstTile"
#define KEEP_PROPERTY_LAYER "tilekeep:layer"
#define KEEP_PROPERTY_TILE "tilekeep:tile"
/* Of an auto-tiled look: the id of its plain tile in the same tileset, or -1 for an empty cell. */
#define KEEP_PROPERTY_PLAIN_ID "tilekeep:plainId"
#define KEEP_PROPERTY_JSON "tilekeep:json"

/* A layer, with what the groups around it add. */
typedef struct
{
  JsonObject *json;
  char *path; /* the names of those groups and its own */
  double x;   /* in pixels */
  double y;
  double opacity;
  gboolean is_visible;
} KeepMapLayer;

/* An object, with what its template adds. */
typedef struct
{
  JsonObject *json;
  const char *layer;
  guint32 gid;
  double x;
  double y;
} KeepMapObject;

/* The paths of its images are absolute. */
typedef struct
{
  JsonObject *json;
  char *source; /* NULL if it is in the map */
  guint32 first_gid;
  guint32 n_tiles; /* the ids of a collection of images may have gaps */
} KeepMapTileset;

struct _KeepTiledMap
{
  char *path;
  JsonObject *json;
  GArray *tilesets;
  GArray *layers; /* only those of tiles */
  GArray *objects;
  GHashTable *templates; /* by path */
};

typedef gboolean (*KeepGidFunc) (
    gint64 x, gint64 y, guint32 gid, gpointer user_data, GError **error);
typedef gboolean (*KeepBlockFunc) (const guchar *data,
                                   gsize size,
                                   gpointer user_data,
                                   GError **error);

/* A file that is written in order. After a failure it writes nothing more, and says so at its end.
 */
typedef struct
{
  KeepTemporary file;
  GString *text; /* to append to; keep_export_stream_flush() takes it away */
  GConverter *compressor;
  int base64[2];
  GError *error;
} KeepExportStream;

/* The tilesets of an export, and the number in the map of each of a room's tiles. */
typedef struct
{
  KeepProfile *profile;
  KeepJson imported; /* the tilesets that the profile has from a map */
  guint32 first_gid; /* of our own sheet, which has all other tiles */
  GHashTable *gids;  /* by KeepTile */
  GArray *tiles;
  GHashTable *looks; /* those of @tiles that neighbours have given another look */
} KeepExportTilesets;

/* What an export holds of its room. */
typedef struct
{
  KeepSnapshot *snapshot;
  KeepRect cells;
  GArray *layers; /* of KeepLayerInfo, as they are written; a name is NULL where there is none */
  GArray *spots;  /* of the records that become objects, kind by kind; then of the chunks */
} KeepExportContent;
