/* A game's save in a random layout, with the list of what was written into it. */

#pragma once

#include <tilekeep.h>

typedef enum
{
  FORM_ROWS,
  FORM_COLUMNS,
  FORM_WRAPPED_ROWS,
  FORM_FLAT,
  FORM_DIGITS,
  FORM_TEXT_ROWS,
  FORM_RUNS,
  FORM_PAIRS,
  FORM_LISTED,
  FORM_KEYED,
  FORM_RECTANGLES,
  FORM_KEYED_CHUNKS,
  FORM_LISTED_CHUNKS,
  N_FORMS
} Form;

/* A cell or a record, and the bytes that it took. */
typedef struct
{
  char *name;
  char *value;
  gsize start;
  gsize end;
} Fact;

typedef struct
{
  GRand *random;
  Form form;
  int width;
  int height;
  int n_layers;
  int spacing;   /* none, after commas, or indented */
  int tile_type; /* digits, any numbers, or texts */
  gboolean has_object_cells;
  gboolean states_height;
  gboolean has_rooms;

  GString *text;
  int depth;
  gboolean is_noted; /* the room being written is the one that is compared */
  GArray *facts;
  guint n_records;
} Save;

extern const char *const layer_names[2];

const char *name_form (Form form);
char *name_cell (int layer, int x, int y);
Save make_save (GRand *random, Form form);
void clear_save (Save *self);
char *dup_layout (const Save *self);
