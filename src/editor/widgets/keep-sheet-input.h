#pragma once

#include "widgets/keep-editor.h"

/* All in columns and rows. */
typedef struct
{
  KeepRect sheet; /* what can be picked */
  KeepRect block;
  KeepRect pointed; /* the cell at the place that was asked about, maybe beyond the sheet */
  gboolean picks_blocks;
} KeepSheetState;

typedef struct
{
  KeepSheetState (*get_state) (GtkWidget *view, double x, double y);
  /* @wanted is the part to scroll to. */
  void (*select) (GtkWidget *view, KeepRect block, KeepRect wanted);
  void (*zoom) (GtkWidget *view, int steps);
} KeepSheetFuncs;

typedef struct _KeepSheetInput KeepSheetInput;

KeepSheetInput *keep_sheet_input_new (GtkWidget *view, const KeepSheetFuncs *funcs);
