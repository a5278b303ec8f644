/* Places spelled as texts, and how places lie to each other. */

#pragma once

#include "guess/keep-branch-private.h"

/* Each is NAN where a value has none. */
typedef struct
{
  double x;
  double y;
  double z;
} KeepLocation;

/* The text around the numbers in keys such as "(3, 4)". */
typedef struct
{
  guint n_numbers;
  char gaps[4][24];
} KeepKeyForm;

gboolean keep_read_location (KeepJson text, KeepKeyForm *form, KeepLocation *location);
KeepKeyForm keep_find_key_form (const KeepBranch *items);
KeepLocation *keep_read_keys (const KeepBranch *items);
gboolean keep_branch_is_keyed (KeepBranch *self);
double keep_find_spacing (const KeepLocation *locations, guint n_locations);
double keep_find_usual_spacing (const KeepLocation *locations, guint n_locations);
gboolean keep_is_coordinate (double number);

/* The shares of some locations that are the only one in their cell, and that have a neighbour. */
typedef struct
{
  double distinct;
  double adjacent;
} KeepDensity;

KeepDensity keep_measure_density (const KeepBranch *items,
                                  const KeepLocation *locations,
                                  guint n_locations,
                                  double spacing);

/* For tables of cells. Different cells rarely get the same key, which statistics can bear. */
static inline gpointer
keep_cell_key (gint64 x, gint64 y)
{
  guint64 mixed = (guint64) x * 0x9e3779b97f4a7c15U + (guint64) y * 0xc2b2ae3d27d4eb4fU;

  return GSIZE_TO_POINTER (mixed ^ (mixed >> 32));
}
