#pragma once

#include "profile/keep-blueprint.h"
#include "profile/keep-layout-private.h"
#include "profile/keep-looks-private.h"
#include "profile/keep-texture-private.h"
#include "profile/keep-tileset-private.h"
#include "profile/keep-trust-private.h"
#include "json/keep-schema-private.h"

#define KEEP_BUILTIN_PROFILE_FOLDER "/org/tilekeep/profile"
#define KEEP_PROFILE_FILE_NAME "tilekeep.profile"
#define KEEP_MOST_PROFILE_BYTES ((gsize) 16 << 20)

typedef struct
{
  char *name;
  guint shift;
  guint32 mask; /* after shifting */
} KeepTileField;

/* Lengths are in tiles, from the record's position or the cell's corner. */
typedef struct
{
  const KeepTexture *texture;
  double left;
  double top;
  double width;
  double height;
  gboolean keeps_aspect;
  const KeepTilePicture *frames; /* NULL unless it is an animated tile's */
  KeepJson collision;            /* a tile's list of shapes */
} KeepSprite;

/* One entry of the palette. */
typedef struct
{
  KeepTile type; /* the field `type` of a number, or a text tile */
  char *name;
  guint32 color; /* premultiplied ARGB; 0 for the texture's mean */
  gboolean solid;
  const KeepTexture *texture; /* may be NULL */
  KeepSprite in_cell;         /* its picture, from a cell's corner */
  KeepSprite sprite;    /* the same, from the position of a record that is drawn as the tile */
  gboolean is_loose;    /* the picture does not just fill the cell */
  KeepTileset *tileset; /* NULL unless the texture is a cell of one */
  int cell;
  KeepJson entry; /* in `tiles`; absent for a cell that has none */
} KeepTileType;

/* How a tile is drawn. With neither texture nor colour, it is drawn as nothing. */
typedef struct
{
  const KeepTexture *texture;
  gboolean is_loose; /* the picture does not just fill the cell */
  guint32 color;     /* premultiplied ARGB; stands in for the texture from afar */
  guint32 tint;      /* 0 for none */
  gboolean is_sky;
} KeepTileLook;

/* The parts of a profile that are looked up by name. */
typedef enum
{
  KEEP_SECTION_BLUEPRINTS,
  KEEP_SECTION_COMPONENTS,
  KEEP_SECTION_ITEMS,
  KEEP_SECTION_PLUGINS,
  KEEP_SECTION_STATS,
  KEEP_N_SECTIONS
} KeepSection;

/* It has either steps or a function. */
typedef struct
{
  char *subject;
  gboolean is_component;
  gint64 to;
  KeepJson steps;
  KeepMigrateFunc func;
  gpointer user_data;
  GDestroyNotify destroy;
} KeepMigration;

/* A profile without a palette or sprites borrows ours. */
struct _KeepProfile
{
  GObject parent_instance;

  KeepLayout *layout; /* ours, unless it was narrowed to another */
  KeepProfile *whole; /* what it was narrowed from, which owns all that follows; else NULL */

  char *path; /* NULL for the built-in one */
  GBytes *bytes;
  KeepJson json;
  gboolean unreadable;
  GPtrArray *problems;
  GPtrArray *files;
  KeepProfile *fallback;

  double tile_size;
  double tile_height;
  char *position_pointers[KEEP_N_OWN_KINDS];
  GPtrArray *games_layouts;

  GArray *fields;
  KeepTileField type_field;
  guint32 flip_x;
  guint32 flip_y;
  guint32 flip_diagonal;

  GPtrArray *tilesets;
  GPtrArray *textures;
  GPtrArray *palette;
  GHashTable *types;
  gboolean has_built_in_tiles; /* where its own leave an id free */
  gboolean has_built_in_sprites;
  gint64 tile_reach;      /* how many cells away a tile can show; 0 where all fill just their own */
  KeepLooks *looks;       /* NULL without sets, rules and animations */
  KeepLooks *mixed_looks; /* those with the built-in ones, if it has built-in tiles */
  GHashTable *images;     /* KeepTexture, by name */
  GHashTable *loaded;     /* while it loads: KeepArtImage, by colour key and path */
  GHashTable *sprites;
  double sprite_reach; /* how far any sprite extends from its position, in tiles */

  GPtrArray *terrain_sets;

  GPtrArray *generators;
  KeepTrust *trust; /* NULL without commands */
  gboolean needs_trust;

  GHashTable *sections[KEEP_N_SECTIONS]; /* NULL where the profile has none */
  GHashTable *blueprints;                /* KeepBlueprint, by name */
  GPtrArray *blueprint_list; /* the same in order, with those borrowed from the fallback last */
  gboolean has_typed_fields;
  gboolean has_own_typed_fields; /* in a blueprint that is not built in */
  GBytes *registry_bytes;
  KeepJson registry;

  GArray *migrations; /* by version */
  KeepJson migrations_json;
  gboolean has_faulty_migrations;
};

void keep_profile_clear (KeepProfile *self);
const KeepSprite *keep_profile_find_sprite (KeepProfile *self, const char *name);
gboolean keep_profile_owns_version (KeepProfile *self);

/* keep-profile-load.c */
void keep_profile_complain (KeepProfile *self, KeepJson place, const char *format, ...)
    G_GNUC_PRINTF (3, 4);
char *keep_profile_resolve_file (KeepProfile *self, const char *name);
KeepProfile *keep_profile_new_from_text (GBytes *text, const char *path);
void keep_profile_validate (KeepJson profile, KeepComplainFunc complain, gpointer user_data);

/* keep-profile-art.c */
void keep_profile_load_art (KeepProfile *self);
const KeepTexture *keep_profile_read_texture (KeepProfile *self, KeepJson owner);
const KeepTexture *
keep_profile_cut_cell (KeepProfile *self, const char *name, gint64 cell, KeepJson place);

/* keep-tile-placement.c */
void
keep_profile_place_tile (KeepProfile *self, KeepTileType *type, const KeepTilePlacement *placement);

/* keep-looks-load.c */
void keep_profile_load_looks (KeepProfile *self);

/* keep-profile-tiles.c */
const KeepTileType *keep_profile_find_type (KeepProfile *self, KeepTile tile);
guint32 keep_profile_get_tile_type (KeepProfile *self, KeepTile tile);
KeepTileLook keep_profile_find_look (KeepProfile *self, KeepLayer layer, KeepTile tile);
KeepTileLook keep_profile_find_our_look (KeepProfile *self, KeepTile tile);
const KeepLooks *keep_profile_get_looks (KeepProfile *self);
gboolean keep_profile_is_loose (KeepProfile *self, const KeepTileType *type, KeepTile tile);
guint32 keep_invent_color (KeepTile tile);

/* keep-tile-names.c */
typedef struct
{
  int tile;          /* the built-in tile that it is like; -1 for none */
  guint32 color;     /* else its opaque colour; 0 for none */
  gboolean is_sky;   /* empty, and open air at that */
  gboolean is_plain; /* the name says no more, as "oak planks" does beside "planks" */
} KeepTileHint;

KeepTileHint keep_read_tile_name (const char *name);

/* keep-blueprint.c */
void keep_profile_load_blueprints (KeepProfile *self);
const KeepBlueprint *keep_profile_find_stated_blueprint (KeepProfile *self, KeepJson record);

/* keep-profile-commands.c */
void keep_profile_load_commands (KeepProfile *self);

/* keep-profile-rules.c */
void keep_profile_load_rules (KeepProfile *self);
KeepJson keep_profile_look_up (KeepProfile *self, KeepSection section, const char *name);
gboolean keep_profile_get_own_stat_range (
    KeepProfile *self, KeepKind kind, const char *stat, double *least, double *most);
gboolean keep_map_differs (KeepJson reference, KeepJson package, const char *name);

/* keep-profile-versions.c */
void keep_profile_load_migrations (KeepProfile *self);
gboolean keep_profile_allows_secret (KeepProfile *self, const char *pointer);
void keep_profile_put_versions (KeepProfile *self, KeepKind kind, char **text);
gint64 keep_read_version (KeepJson value);
