#pragma once

#include "edit/keep-id-index.h"
#include "edit/keep-options.h"
#include "edit/keep-selection.h"

G_BEGIN_DECLS

/* No group has more values than this. A larger one is split into ranges. */
#define KEEP_MOST_GROUP_ROWS 40

typedef enum
{
  KEEP_CONTROL_GROUP,
  KEEP_CONTROL_GRID, /* an inventory, whose children are its slots */
  KEEP_CONTROL_SLOT, /* its text is the item, and its note the count; its children are its values */

  /* Typed. */
  KEEP_CONTROL_FIELD, /* any value: a text stays a text, and the others take JSON */
  KEEP_CONTROL_TEXT,
  KEEP_CONTROL_NUMBER,
  KEEP_CONTROL_TIME,

  KEEP_CONTROL_SLIDER,
  KEEP_CONTROL_SWITCH,
  KEEP_CONTROL_PICKER,
  KEEP_CONTROL_CHOICE,
  KEEP_CONTROL_TARGET, /* a reference or a point, which is picked on the canvas */

  /* Pressed. */
  KEEP_CONTROL_JSON,   /* a value that is empty, or too large for a row */
  KEEP_CONTROL_APPEND, /* picks a new entry for a list */
  KEEP_CONTROL_REMOVE, /* removes a stack */
  KEEP_CONTROL_CREATE, /* adds a missing part */
  KEEP_CONTROL_RESCUE,
  KEEP_CONTROL_REPLENISH,
  KEEP_CONTROL_SAVE_OWNED, /* for a build of what the player in its text owns */
} KeepControlType;

/* One row or group of a form, apart from any toolkit. */
typedef struct
{
  KeepControlType type;
  char *label;         /* translated and printable */
  char *pointer;       /* within the record; in a form of several, within each */
  char *text;          /* the value as it is typed; for a switch, "true" or "false" */
  char *note;          /* a line under the label; may be NULL */
  const char *unit;    /* may be NULL */
  GPtrArray *children; /* NULL but in a group, a grid or a slot */

  KeepJsonType json_type; /* of what lies at the pointer now */
  KeepValueType value_type;
  KeepPartRef target; /* the record that the value is the id of; else the handle is 0 */
  char *target_name;
  const KeepTypedField *field; /* what declares the value; else NULL */
  int index;                   /* in that field's list; -1 if it is no entry */

  double least; /* the bounds of a slider or a number, as shown */
  double most;

  guint shows_value : 1;  /* it alone stands for all that lies at its pointer */
  guint is_empty : 1;     /* a list or an object with nothing in it */
  guint is_mixed : 1;     /* the records differ in it, so its text is empty */
  guint is_secret : 1;    /* it is hidden until the user asks */
  guint is_entry : 1;     /* it can be taken out, as one of a list can */
  guint starts_open : 1;  /* a group */
  guint changes_base : 1; /* a new value is to be previewed, not submitted */

  /*< private >*/
  guint is_optional : 1;  /* emptying it removes its field */
  guint is_unbounded : 1; /* its bounds are only the slider's, and no limit to typing */
  guint is_folded : 1;    /* a group that starts closed, however short it is */
  guint is_name : 1;      /* it shows the name of the member at its pointer, not its value */
  int inventory;          /* from 1, for a slot, its item and what removes it; else 0 */
  double count;           /* for an item, its stack's */
  double scale;           /* the file holds the offset plus this many times what is shown */
  double offset;
  char *json; /* what a button sets, or the entry that is appended, with $ for the text */
} KeepControl;

typedef enum
{
  KEEP_FORM_READABLE,
  KEEP_FORM_RAW, /* the file's own names, order and nesting */
} KeepFormStyle;

/* The controls for a room, a record, or what several records share. It never changes. */
typedef struct
{
  KeepFormStyle style;
  GPtrArray *controls;
  KeepHandle handle;       /* 0 for the room, and for several records */
  KeepSelection *subjects; /* NULL unless there are several */
  KeepProfile *profile;    /* which has the controls' fields */
} KeepForm;

KeepForm *keep_form_new (KeepSnapshot *snapshot,
                         const KeepSelection *selection,
                         KeepFormStyle style,
                         KeepIdIndex *ids,
                         KeepProgress *progress,
                         GError **error);
KeepForm *keep_form_ref (KeepForm *self);
void keep_form_unref (KeepForm *self);
GPtrArray *keep_form_trace (KeepForm *self, const char *pointer);

gboolean keep_control_is_picked_on_canvas (const KeepControl *self);

gboolean keep_transaction_submit (KeepTransaction *self,
                                  KeepForm *form,
                                  const KeepControl *control,
                                  const char *text,
                                  GError **error);
gboolean keep_transaction_move_stack (KeepTransaction *self,
                                      KeepHandle handle,
                                      const KeepControl *from,
                                      const KeepControl *to,
                                      GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KeepForm, keep_form_unref)

G_END_DECLS
