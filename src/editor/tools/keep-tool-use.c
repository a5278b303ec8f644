#include "config.h"

#include "tools/keep-tool-use.h"

static void
end (KeepToolUse *self, GError *error)
{
  self->tool = NULL;
  keep_gesture_end (&self->gesture, error);
}

void
keep_tool_use_press (KeepToolUse *self, KeepTool *tool, const KeepPoint *point)
{
  const KeepToolClass *klass = KEEP_TOOL_GET_CLASS (tool);
  GError *error = NULL;

  *self = (KeepToolUse){ tool, { keep_tool_get_document (tool), *point, *point } };
  keep_tool_settings_shuffle_mix (keep_tool_get_settings (tool));
  if (klass->press != NULL && !klass->press (tool, &self->gesture, &error))
    end (self, error);
}

void
keep_tool_use_drag (KeepToolUse *self, const KeepPoint *point)
{
  const KeepPoint *last = &self->gesture.last;
  const KeepToolClass *klass;
  GError *error = NULL;

  if (self->tool == NULL ||
      (point->x == last->x && point->y == last->y && point->modifiers == last->modifiers))
    return;
  klass = KEEP_TOOL_GET_CLASS (self->tool);
  if (klass->drag != NULL && !klass->drag (self->tool, &self->gesture, point, &error))
    end (self, error);
  self->gesture.last = *point;
}

void
keep_tool_use_lift (KeepToolUse *self)
{
  KeepTool *tool = g_steal_pointer (&self->tool);
  GError *error = NULL;

  if (tool != NULL && KEEP_TOOL_GET_CLASS (tool)->lift != NULL)
    KEEP_TOOL_GET_CLASS (tool)->lift (tool, &self->gesture, &error);
  end (self, error);
}

/* What the gesture has changed in the room stays, and what it has only previewed goes. */
void
keep_tool_use_interrupt (KeepToolUse *self)
{
  end (self, NULL);
}

/* Takes the gesture back. */
void
keep_tool_use_cancel (KeepToolUse *self)
{
  self->tool = NULL;
  keep_gesture_cancel_edit (&self->gesture);
}
