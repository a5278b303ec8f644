#pragma once

#include "guess/keep-candidate-private.h"
#include "guess/keep-guess.h"

typedef struct
{
  KeepBranch *holder;
  KeepBranch *slots;
  KeepBranch *item;
  KeepBranch *count;
} KeepGuessedInventory;

/* Each field is NULL where the records have none. */
typedef struct
{
  char *kind;
  KeepBranch *records;
  KeepBranch *id;
  KeepBranch *name;
  KeepBranch *type;
  KeepBranch *owner;
  KeepBranch *stats;
  KeepBranch *room;
  KeepLocator locator;
  GPtrArray *members;    /* NULL unless the record is just these members of its object */
  KeepBranch *marker;    /* what sets these records apart from the others in their list */
  KeepJson marker_value; /* absent if any will do */
  GArray *inventories;
  double units;
} KeepGuessedKind;

typedef struct
{
  KeepCandidate *candidate;
  KeepBranch *tile;
  guint stack;
  double z; /* NAN if its cells have none */
  char *id;
  KeepJson empty;
  gboolean is_hidden;
} KeepGuessedLayer;

struct _KeepGuess
{
  GObject parent_instance;

  KeepTree tree;
  KeepBranch *root;
  GPtrArray *candidates;
  KeepCandidate *terrain; /* one of them, or NULL */

  /* These follow from the terrain. */
  GArray *layers;
  gboolean has_more_layers;
  GPtrArray *kinds;
  KeepBranch *room_id;
  guint units;   /* of the positions that do not count tiles; else 1 */
  double aspect; /* how many times as many there are along y */
  gboolean are_units_sure;
  gboolean is_y_up;
  gboolean is_side_view;
};

static inline KeepGuessedKind *
keep_guess_get_kind (KeepGuess *self, guint index)
{
  return self->kinds->pdata[index];
}

/* keep-guess.c */
guint keep_guess_get_tile_size (KeepGuess *self);
char *keep_branch_dup_label (const KeepBranch *self, const KeepBranch *from);

/* keep-guess-layers.c */
void keep_guess_find_layers (KeepGuess *self);

/* keep-guess-kinds.c */
void keep_guess_find_kinds (KeepGuess *self);
char *keep_dup_free_name (const char *wanted, GHashTable *taken);

/* keep-guess-fields.c */
KeepGuessedKind *keep_guessed_kind_new (KeepBranch *records);
void keep_guessed_kind_free (KeepGuessedKind *self);
KeepBranch *keep_find_room_id (KeepBranch *rooms);
KeepBranch *keep_find_room_field (KeepBranch *records, KeepBranch *rooms, KeepBranch *room_id);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KeepGuessedKind, keep_guessed_kind_free)

/* keep-guess-players.c */
KeepGuessedKind *keep_find_loose_player (KeepGuess *self);
KeepGuessedKind *keep_find_marked_players (const KeepGuessedKind *kind);

/* keep-guess-units.c */
void keep_guess_find_units (KeepGuess *self);
gboolean keep_guess_order_by_records (KeepGuess *self);

/* keep-guess-layout.c */
char *keep_branch_dup_path (const KeepBranch *self, const KeepBranch *from);
