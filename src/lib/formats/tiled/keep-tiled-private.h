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
} KeepLegend;

/* What an export holds of its room. */
typedef struct
{
  KeepSnapshot *snapshot;
  KeepRect cells;
  GArray *layers; /* of KeepLayerInfo, as they are written; a name is NULL where there is none */
  GArray *spots;  /* of the records that become objects, kind by kind; then of the chunks */
} KeepExtract;

/* keep-tiled-baseline.c */
gboolean keep_extract_write_baseline (const KeepExtract *self,
                                      KeepExportStream *map,
                                      KeepProgress *progress,
                                      GError **error);
KeepRoom *keep_tiled_map_load_baseline (const KeepTiledMap *self,
                                        KeepSnapshot *target,
                                        KeepRect *cells,
                                        GError **error);

/* keep-tiled-onto-layers.c */
GArray *keep_transaction_apply_layers (KeepTransaction *self,
                                       const KeepTiledMap *map,
                                       const char *only,
                                       KeepRoom *baseline,
                                       GError **error);
gboolean keep_transaction_apply_cells (KeepTransaction *self,
                                       const KeepTiledMap *map,
                                       GArray *pairs,
                                       KeepRect cells,
                                       KeepProgress *progress,
                                       GError **error);

/* keep-tiled-file.c */
JsonObject *keep_tiled_read_file (const char *path, KeepProgress *progress, GError **error);

/* keep-tiled-values.c */
JsonObject *keep_tiled_get_object (JsonObject *object, const char *name);
JsonArray *keep_tiled_get_list (JsonObject *object, const char *name);
JsonObject *keep_tiled_next (JsonObject *object, const char *name, guint *index);
const char *keep_tiled_get_text (JsonObject *object, const char *name, const char *usual);
double keep_tiled_get_number (JsonObject *object, const char *name, double usual);
gint64 keep_tiled_get_int (JsonObject *object, const char *name);
JsonObject *keep_tiled_find_property (JsonObject *object, const char *name);
void keep_append_number (GString *out, const char *name, double number);
void keep_tiled_append_properties (GString *out, JsonObject *object);
char *keep_path_dup_relative (const char *path, const char *folder);

/* keep-tiled-map.c */
const KeepMapTileset *keep_tiled_map_find_tileset (const KeepTiledMap *self, guint32 gid);
const char *keep_map_layer_get_id (const KeepMapLayer *self);
char *keep_map_layer_dup_new_id (const KeepMapLayer *self, const char *listed, KeepSnapshot *room);
gboolean keep_tiled_map_choose_layer (const KeepTiledMap *self,
                                      const char *name,
                                      const KeepMapLayer **layer,
                                      GError **error);

/* keep-tiled-cells.c */
gboolean keep_tiled_unpack (const char *text,
                            const char *compression,
                            KeepBlockFunc func,
                            gpointer user_data,
                            GError **error);
gboolean keep_tiled_map_is_infinite (const KeepTiledMap *self);
gboolean keep_tiled_map_read_cells (const KeepTiledMap *self,
                                    const KeepMapLayer *layer,
                                    KeepGidFunc func,
                                    gpointer user_data,
                                    KeepProgress *progress,
                                    GError **error);
KeepRect keep_tiled_map_get_cells (const KeepTiledMap *self);

/* keep-tiled-objects.c */
char *keep_map_object_dup_sprite (const KeepMapObject *self, const KeepTiledMap *map);
const char *keep_map_object_get_carried (const KeepMapObject *self);
KeepKind keep_map_object_get_kind (const KeepMapObject *self, KeepProfile *profile);
char *keep_map_object_dup_id (const KeepMapObject *self, KeepProfile *profile);
void keep_text_set (char **text, const char *pointer, const char *value, GError **error);
void keep_text_set_number (
    char **text, const char *pointer, const char *name, double number, GError **error);
void keep_map_object_add_properties (const KeepMapObject *self, char **text, GError **error);
char *keep_map_object_dup_carried (const KeepMapObject *self, GError **error);
void keep_map_object_place (const KeepMapObject *self,
                            const KeepTiledMap *map,
                            KeepProfile *profile,
                            KeepRect cells,
                            KeepKind kind,
                            char **text,
                            GError **error);
gboolean keep_transaction_add_object (KeepTransaction *self,
                                      const KeepTiledMap *map,
                                      const KeepMapObject *object,
                                      KeepRect cells,
                                      const char *id,
                                      GError **error);

/* keep-tiled-profile.c */
char *keep_tiled_map_propose_profile (const KeepTiledMap *map, const char *folder);

/* keep-tiled-legend.c */
KeepGrid keep_get_band (KeepRect cells, gint64 top);
int keep_profile_get_map_tile_side (KeepProfile *profile, gboolean is_height);
char *
keep_record_dup_object (const KeepRecord *record, KeepProfile *profile, KeepRect cells, guint id);
void keep_legend_init (KeepLegend *self, KeepProfile *profile);
void keep_legend_clear (KeepLegend *self);
guint32 keep_legend_find_gid (KeepLegend *self, KeepLayer layer, KeepTile tile);
gboolean keep_legend_check (const KeepLegend *self, GError **error);
gboolean keep_legend_write_sheet (const KeepLegend *self, const char *path, GError **error);
char *keep_legend_dup_tilesets (const KeepLegend *self, const char *sheet_path);

/* keep-tmx-writer.c */
char *keep_dup_xml_safe (const char *text);
void keep_tmx_open (GString *out, const char *element, KeepJson json);
void keep_tmx_append (GString *out, const char *element, KeepJson json);

/* keep-export-stream.c */
void keep_export_stream_init (KeepExportStream *self, KeepFolder *folder, const char *path);
void keep_export_stream_clear (KeepExportStream *self);
gboolean keep_export_stream_flush (KeepExportStream *self, GError **error);
void keep_export_stream_set_packing (KeepExportStream *self, gboolean is_on);
gboolean keep_export_stream_copy (KeepExportStream *self, KeepExportStream *other, GError **error);
gboolean keep_export_stream_finish (KeepExportStream *self, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (KeepExportStream, keep_export_stream_clear)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (KeepLegend, keep_legend_clear)
