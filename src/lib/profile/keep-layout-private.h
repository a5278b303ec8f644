/* A layout, compiled: all its paths as one tree of steps, so that one pass over a file finds all
 * that it names. docs/layouts.md says what the members mean. */

#pragma once

#include "profile/keep-figure-layout.h"
#include "profile/keep-kind-private.h"
#include "profile/keep-layout.h"
#include "json/keep-picker-private.h"

/* In a layout, stands for the room that is open, of a file with many. */
#define KEEP_ROOM_PLACEHOLDER "{room}"

/* What a step of a path can give. */
typedef enum
{
  KEEP_CAPTURE_X,
  KEEP_CAPTURE_Y,
  KEEP_CAPTURE_INDEX,
  KEEP_CAPTURE_CHUNK_X,
  KEEP_CAPTURE_CHUNK_Y,
  KEEP_N_CAPTURES
} KeepCapture;

#define KEEP_CAPTURE_BIT(capture) (1U << (capture))
#define KEEP_CHUNK_CAPTURES                                                                        \
  (KEEP_CAPTURE_BIT (KEEP_CAPTURE_CHUNK_X) | KEEP_CAPTURE_BIT (KEEP_CAPTURE_CHUNK_Y))

/* What a picker finds in a cell or a chunk. Tiles and the members of `where` follow these. */
typedef enum
{
  KEEP_PICK_X,
  KEEP_PICK_Y,
  KEEP_PICK_POSITION,
  KEEP_PICK_WIDTH,
  KEEP_PICK_HEIGHT,
  KEEP_PICK_COUNT,
  KEEP_PICK_INDEX,
  KEEP_N_PLACE_PICKS
} KeepPick;

/* A member of `where`. */
typedef struct
{
  char *pointer;
  char *value;
  guint pick;
  gboolean takes_any; /* the value is "*": any but null will do */
  gboolean is_number; /* the value is @number, with quotes or without */
  double number;
} KeepCondition;

typedef enum
{
  KEEP_ENCODING_NONE,
  KEEP_ENCODING_BASE64,
  KEEP_ENCODING_ZLIB, /* in Base64, as is the next */
  KEEP_ENCODING_GZIP,
  KEEP_ENCODING_HEX,
  KEEP_ENCODING_COUNT_TILE,
  KEEP_ENCODING_TILE_COUNT,
  KEEP_N_ENCODINGS
} KeepEncoding;

/* How tiles are packed into a text. */
typedef struct
{
  KeepEncoding encoding;
  guint n_bytes;         /* of a tile: in Base64 the lowest first, in hex the highest */
  const char *separator; /* within runs and between them; may be NULL */
} KeepPacking;

/* What a rectangle's `w` and `h` hold. */
typedef enum
{
  KEEP_EXTENT_SIZE,
  KEEP_EXTENT_END,  /* the place just beyond it */
  KEEP_EXTENT_LAST, /* the place of its last cell */
} KeepExtent;

typedef struct _KeepStep KeepStep;
typedef struct _KeepCellLayout KeepCellLayout;

typedef struct
{
  KeepLayer layer;
  char *name;
  char *tile;   /* NULL if the cell is the tile */
  gint64 stack; /* -1 unless the cell is a stack */
  KeepTile empty;
  gboolean is_hidden;
  gboolean is_mark; /* its cells are bare places, whose tile is `true` or that of their list */
  guint pick;
  guint number; /* among the layout's layers */
  const KeepCellLayout *cells;
} KeepLayerLayout;

typedef struct
{
  char *pointers[KEEP_N_PLACE_PICKS];
  KeepPicker *picker;
  gint64 size[2];
  double units[2]; /* how much of its place makes one chunk */
  gboolean is_absolute;
  const KeepStep *step;
} KeepChunkLayout;

/* The cells that one or more layers share. */
struct _KeepCellLayout
{
  GPtrArray *layers;
  const KeepChunkLayout *chunks; /* may be NULL */
  const KeepStep *step;
  char *pointers[KEEP_N_PLACE_PICKS];
  GArray *conditions;
  KeepPicker *picker;
  double units[2]; /* to a tile, along x and y */
  char *separator; /* between the cells of a text; NULL if each is one character */
  KeepPacking packing;
  const KeepStep *group; /* the step {tile}, whose item gives all cells in it their tile; or NULL */
  KeepPicker *group_picker; /* finds that tile; NULL if it is the item's name or index */
  gboolean is_centred;      /* a rectangle's place is that of its middle */
  KeepExtent extent;
  gboolean has_index;
  gboolean in_columns;
  gint64 size[2];         /* width and height; 0 if not given as a number */
  char *size_pointers[2]; /* likewise */
  guint number;           /* among the layout's */
  guint64 digest;
};

typedef struct
{
  KeepKind kind;
  char *name; /* NULL for one of our kinds that the layout lacks */
  char *title;
  char *pointers[KEEP_N_ROLES];
  double units[2]; /* to a tile, along x and y; 0 for the profile's tile size */
  GStrv members;   /* NULL unless the record is just these members of the object at its step */
  GArray *inventories;
  KeepFigureLayout *figure; /* may be NULL */
  GArray *conditions;
  const KeepStep *step;
  char *list; /* the pointer to what holds its records; NULL if there can be several */
} KeepKindLayout;

typedef enum
{
  KEEP_STEP_NAME,
  KEEP_STEP_ANY,
  KEEP_STEP_PATTERN,
  KEEP_STEP_CHUNK, /* stays at the same value, and takes it for a chunk */
} KeepStepType;

/* What our own format keeps in a member of the room. */
typedef enum
{
  KEEP_OWN_NOTHING,
  KEEP_OWN_TERRAIN,
  KEEP_OWN_LAYERS,
  KEEP_OWN_RECORDS,
} KeepOwnList;

struct _KeepStep
{
  KeepStepType type;
  char *text;
  gsize length;
  gssize index;   /* a name as the index of a list; else -1 */
  int lone;       /* the KeepCapture of a pattern that is nothing else; else -1 */
  guint captures; /* its own, and those of the steps before it */
  gboolean is_in_chunks_path;
  gboolean is_in_bulk; /* it, or a step before it, stands for many */
  gboolean has_many;   /* a child stands for many */
  gboolean is_group;   /* it is the step {tile} of some cells */
  KeepStep *parent;
  GPtrArray *children;

  /* What the value at this step is. */
  GPtrArray *chunk_steps;
  KeepChunkLayout *chunks;
  guint64 digest;
  GPtrArray *cells;
  GPtrArray *kinds;
  const KeepKindLayout *loose_kind; /* whose record is some of its members */
  KeepOwnList own;
  KeepKind own_kind;
};

typedef struct
{
  char *text;
  KeepLayoutOrigin origin;
  char *seed;
  char *version;
  char *name;
  gboolean is_y_up;
  GArray *cell_counts; /* of the main layer, in the files that it is for; NULL if it is for any */

  char *rooms_at; /* NULL unless a file holds many */
  char *rooms_id;
  char *room_pointer; /* NULL until one is chosen */
  char *room;
  GStrv rooms;

  KeepStep *root;
  GPtrArray *layers; /* back to front */
  GPtrArray *cells;
  GPtrArray *kinds; /* by KeepKind */
} KeepLayout;

/* keep-layout-load.c */
typedef struct
{
  KeepLayoutOrigin origin;
  KeepJson positions;       /* the profile's member `position` */
  const char *room_pointer; /* these two choose one room of a file with many */
  const char *room;
} KeepLayoutContext;

KeepLayout *
keep_layout_new (KeepJson json, const KeepLayoutContext *context, KeepJson *fault, GError **error);
KeepLayout *keep_layout_new_built_in (KeepJson positions);
KeepLayout *keep_layout_ref (KeepLayout *self);
void keep_layout_unref (KeepLayout *self);
gint64 keep_layout_round_up_cell_count (const KeepLayout *self, gint64 count);
const KeepLayerLayout *keep_layout_find_layer (const KeepLayout *self, KeepLayer layer);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KeepLayout, keep_layout_unref)

/* keep-layout-layers.c */
const char *keep_encoding_get_name (KeepEncoding encoding);

/* keep-layout-rooms.c */
KeepLayout *keep_layout_new_for_all_rooms (KeepLayout *layout, gboolean with_layers);

/* keep-layout-path.c */
KeepStep *keep_step_new_root (void);
void keep_step_free (KeepStep *self);
KeepStep *keep_step_follow_names (KeepStep *self, const char *pointer);
KeepStep *keep_step_follow (KeepStep *self, const char *path, gboolean to_chunks, GError **error);
KeepStep *keep_step_add_chunks (KeepStep *self, guint64 digest);
gboolean keep_step_match_key (const KeepStep *self, KeepJson key, double *captured);
char *keep_step_dup_name (const KeepStep *self, const double *captured);
char *keep_step_dup_pointer (const KeepStep *self);
gboolean keep_step_passes (const KeepStep *self, const char *pointer);
gboolean keep_read_position_text (KeepJson text, double place[2]);
char *keep_dup_position_text (KeepJson old, const double place[2]);

/* keep-profile-layouts.c */
void keep_profile_load_layouts (KeepProfile *self);
double keep_profile_get_units_per_row (KeepProfile *self, KeepKind kind);
KeepProfile *keep_profile_narrow (KeepProfile *self, KeepLayout *layout);
KeepProfile *keep_profile_follow (KeepProfile *self, KeepProfile *read_under);
KeepProfile *
keep_profile_new_with_kinds (KeepProfile *self, const char *const *names, GError **error);

/* For a pointer that a layout may lack. */
static inline KeepJson
keep_layout_look_up (KeepJson root, const char *pointer)
{
  return pointer != NULL ? keep_json_lookup (root, pointer) : KEEP_JSON_NONE;
}

/* Whether any path leads into the value at the step. */
static inline gboolean
keep_step_is_entered (const KeepStep *self)
{
  return self->children->len > 0 || self->loose_kind != NULL;
}

static inline gboolean
keep_step_is_many (const KeepStep *self)
{
  return self->type == KEEP_STEP_ANY || self->type == KEEP_STEP_PATTERN;
}

/* Whether each cell is nothing but a text with its place. */
static inline gboolean
keep_cell_layout_has_bare_positions (const KeepCellLayout *self)
{
  return self->pointers[KEEP_PICK_POSITION] != NULL && *self->pointers[KEEP_PICK_POSITION] == '\0';
}

static inline gboolean
keep_packing_has_runs (const KeepPacking *self)
{
  return self->encoding >= KEEP_ENCODING_COUNT_TILE;
}
