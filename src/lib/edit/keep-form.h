#pragma once

#include "edit/keep-selection.h"

G_BEGIN_DECLS

/**
 * KeepControlType:
 * @KEEP_CONTROL_APPEND: a text that becomes a new entry of a list
 * @KEEP_CONTROL_CREATE: a button that adds a missing part
 * @KEEP_CONTROL_SAVE_OWNED: a button for a build of what the player in its `text` owns
 */
typedef enum
{
  KEEP_CONTROL_HEADING,
  KEEP_CONTROL_SLIDER,
  KEEP_CONTROL_SWITCH,
  KEEP_CONTROL_NUMBER,
  KEEP_CONTROL_TEXT,
  KEEP_CONTROL_TIME,
  KEEP_CONTROL_APPEND,
  KEEP_CONTROL_REMOVE,
  KEEP_CONTROL_CREATE,
  KEEP_CONTROL_RESCUE,
  KEEP_CONTROL_REPLENISH,
  KEEP_CONTROL_SAVE_OWNED,
} KeepControlType;

typedef enum
{
  KEEP_SUGGEST_NOTHING,
  KEEP_SUGGEST_ITEMS,
  KEEP_SUGGEST_PLAYERS,
  KEEP_SUGGEST_PLUGINS,
} KeepSuggestions;

/**
 * KeepControl:
 * @label: translated and printable
 * @text: the value, as it is shown; for a switch, "true" or "false"
 * @least: the bounds of a slider or a number, as shown
 * @scale: the file holds @offset plus this many times the number that is shown
 * @json: (nullable): what a button sets, or the entry that is appended, with $ for the text
 * @column: from 1 in a row of a table; else 0
 *
 * One control of a form, apart from any toolkit.
 */
typedef struct
{
  KeepControlType type;
  char *label;
  char *pointer;
  char *text;
  double least;
  double most;
  double scale;
  double offset;
  char *json;
  KeepSuggestions suggestions;
  int column;

  /*< private >*/
  int inventory;    /* from 1, for a stack's item and what adds or removes a stack; else 0 */
  gboolean is_name; /* it shows the name of the member at its pointer, not its value */
} KeepControl;

GArray *keep_snapshot_list_controls (KeepSnapshot *self, const KeepPartRef *subject);
GStrv keep_snapshot_list_suggestions (KeepSnapshot *self, KeepSuggestions suggestions);
gboolean keep_transaction_submit (KeepTransaction *self,
                                  KeepHandle handle,
                                  const KeepControl *control,
                                  const char *text,
                                  GError **error);

G_END_DECLS
