/* Picks a record or a point for a field of the selected records. For a list, each click adds one.
 */

#include "config.h"

#include "document/keep-object-edits.h"
#include "tools/keep-field-tool.h"
#include "widgets/keep-arrow-marks.h"

struct _KeepFieldTool
{
  KeepTool parent_instance;

  char *field; /* NULL while the tool is not in use */
  int index;
};

G_DEFINE_FINAL_TYPE (KeepFieldTool, keep_field_tool, KEEP_TYPE_TOOL)

/* Call this once the tool is in use. See keep_transaction_set_point() for @index. */
void
keep_field_tool_aim (KeepFieldTool *self, const char *field, int index)
{
  g_free (self->field);
  self->field = g_strdup (field);
  self->index = index;
}

static void
keep_field_tool_put_down (KeepTool *tool, gboolean is_kept)
{
  g_clear_pointer (&KEEP_FIELD_TOOL (tool)->field, g_free);
}

/* Gives the first selected part, whose @record the caller frees. NULL if it lacks the field. */
static const KeepTypedField *
find_field (KeepFieldTool *self, KeepRecord **record, KeepPart *part)
{
  KeepDocument *document = keep_tool_get_document (KEEP_TOOL (self));
  const KeepSelection *selection = keep_document_get_selection (document);

  if (self->field != NULL && keep_selection_count (selection) > 0)
    *record = keep_part_ref_resolve (keep_selection_get (selection, 0),
                                     keep_document_get_snapshot (document), part);
  return *record != NULL ? keep_part_find_field (part, self->field) : NULL;
}

/* Sets @point to the one before that which is being picked, if there is one. */
static gboolean
find_previous (KeepFieldTool *self,
               const KeepPart *part,
               const KeepTypedField *field,
               KeepVector *point)
{
  g_autoptr (GArray) values = keep_typed_field_list_values (field, part->json);
  guint count = self->index < 0 ? values->len : MIN ((guint) self->index, values->len);

  return field->type == KEEP_FIELD_POINT && field->is_list && count > 0 &&
         keep_part_locate_point (part, field, g_array_index (values, KeepJson, count - 1), point);
}

static gboolean
pick_record (KeepFieldTool *self,
             const KeepTypedField *field,
             const KeepGesture *gesture,
             GError **error)
{
  KeepSnapshot *snapshot = keep_document_get_snapshot (gesture->document);
  g_autofree char *pointer = NULL;
  KeepHandle handle = keep_point_pick (&gesture->last, snapshot, FALSE, &pointer);
  KeepPartRef target = { handle, pointer };
  KeepPart part;
  g_autoptr (KeepRecord) record =
      handle != 0 ? keep_part_ref_resolve (&target, snapshot, &part) : NULL;

  if (record == NULL)
    keep_document_say (gesture->document, _ ("Click a record, or right-click to stop"));
  if (record == NULL || !keep_typed_field_require_target (field, &part, error))
    return FALSE;
  keep_edit_set_reference (gesture->document, self->field, self->index, &target);
  return TRUE;
}

/* A second click on the last point ends a path. */
static void
keep_field_tool_lift (KeepTool *tool, KeepGesture *gesture, GError **error)
{
  KeepFieldTool *self = KEEP_FIELD_TOOL (tool);
  KeepVector point =
      keep_point_snap (&gesture->last, keep_document_get_profile (gesture->document));
  g_autoptr (KeepRecord) record = NULL;
  KeepPart part;
  const KeepTypedField *field = find_field (self, &record, &part);
  gboolean is_done = field == NULL || !field->is_list || self->index >= 0;
  KeepVector last;

  if (field != NULL && field->type == KEEP_FIELD_REFERENCE)
    is_done = pick_record (self, field, gesture, error) && is_done;
  else if (!is_done && find_previous (self, &part, field, &last) && last.x == point.x &&
           last.y == point.y)
    is_done = TRUE;
  else if (field != NULL)
    keep_edit_set_point (gesture->document, self->field, self->index, point);
  if (is_done)
    keep_tool_finish (tool);
}

static void
keep_field_tool_draw (KeepTool *tool,
                      const KeepMarks *marks,
                      const KeepGesture *gesture,
                      const KeepPoint *hover)
{
  KeepFieldTool *self = KEEP_FIELD_TOOL (tool);
  g_autoptr (KeepRecord) record = NULL;
  KeepPart part;
  const KeepTypedField *field = find_field (self, &record, &part);
  KeepArrow arrow = { 0 };

  if (field == NULL || !part.is_placed)
    return;
  arrow.is_reference = field->type == KEEP_FIELD_REFERENCE;
  arrow.to = keep_point_snap (hover, part.profile);
  if (!find_previous (self, &part, field, &arrow.from))
    arrow.from = arrow.is_reference ? keep_box_get_middle (keep_part_get_drawn_box (&part))
                                    : (KeepVector){ part.x, part.y };
  keep_marks_arrows (marks, &arrow, 1, NULL);
}

static void
on_selection_changed (KeepFieldTool *self)
{
  if (self->field != NULL)
    keep_tool_finish (KEEP_TOOL (self));
}

static void
keep_field_tool_finalize (GObject *object)
{
  KeepFieldTool *self = KEEP_FIELD_TOOL (object);

  g_free (self->field);
  G_OBJECT_CLASS (keep_field_tool_parent_class)->finalize (object);
}

static void
keep_field_tool_class_init (KeepFieldToolClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = keep_field_tool_finalize;
  KEEP_TOOL_CLASS (klass)->lift = keep_field_tool_lift;
  KEEP_TOOL_CLASS (klass)->draw = keep_field_tool_draw;
  KEEP_TOOL_CLASS (klass)->put_down = keep_field_tool_put_down;
}

static void
keep_field_tool_init (KeepFieldTool *self)
{
}

KeepTool *
keep_field_tool_new (KeepToolSettings *settings)
{
  static const KeepToolInfo info = {
    "field", "crosshair", KEEP_TOOL_IS_PASSING,
    N_ ("Click where the arrow should lead; right-click when you are done")
  };
  KeepTool *self = keep_tool_new (KEEP_TYPE_FIELD_TOOL, &info, settings);

  g_signal_connect_object (keep_tool_get_document (self), "selection-changed",
                           G_CALLBACK (on_selection_changed), self, G_CONNECT_SWAPPED);
  return self;
}
