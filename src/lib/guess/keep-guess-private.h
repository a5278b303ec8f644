#pragma once

#include "guess/keep-branch-path-private.h"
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
  KeepPositionFields position;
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

  KeepBranchTree tree;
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

guint keep_guess_get_tile_size (KeepGuess *self);
