#pragma once

#include "tools/keep-gesture.h"
#include "tools/keep-tool-settings.h"

/* Which controls of the tool bar apply to a tool, and then how it takes input. */
typedef enum
{
  KEEP_TOOL_HAS_INK = 1 << 0,
  KEEP_TOOL_HAS_SIZE = 1 << 1,
  KEEP_TOOL_HAS_SHAPE = 1 << 2,
  KEEP_TOOL_HAS_MIX = 1 << 3,
  KEEP_TOOL_HAS_STAMP = 1 << 4,
  KEEP_TOOL_HAS_REGION = 1 << 5,
  KEEP_TOOL_HAS_HANDLES = 1 << 6,
  KEEP_TOOL_PAINTS = 1 << 7,       /* so right-click picks a tile, and the arrows never nudge */
  KEEP_TOOL_SPANS = 1 << 8,        /* its drag gives two corners */
  KEEP_TOOL_IS_PASSING = 1 << 16,  /* Esc and right-click give way to the pointer tool */
  KEEP_TOOL_SUITS_PAST = 1 << 17,  /* it needs nothing of the room as it is now */
  KEEP_TOOL_LEAVES_MARK = 1 << 18, /* it is drawn while the pointer is elsewhere too */
} KeepToolOptions;

typedef struct
{
  const char *name; /* as the action room.tool takes it */
  const char *cursor;
  KeepToolOptions options;
  const char *hint; /* not yet translated */
} KeepToolInfo;

#define KEEP_TYPE_TOOL (keep_tool_get_type ())
G_DECLARE_DERIVABLE_TYPE (KeepTool, keep_tool, KEEP, TOOL, GObject)

/* All but draw() may be NULL. Setting the error takes the whole gesture back. */
struct _KeepToolClass
{
  GObjectClass parent_class;

  /* The button has gone down. Returning FALSE ends the gesture, with or without an error. */
  gboolean (*press) (KeepTool *self, KeepGesture *gesture, GError **error);
  /* The pointer has moved from the gesture's last point to @point. FALSE ends the gesture. */
  gboolean (*drag) (KeepTool *self, KeepGesture *gesture, const KeepPoint *point, GError **error);
  /* The button has come up. */
  void (*lift) (KeepTool *self, KeepGesture *gesture, GError **error);
  /* Shows what the tool would do at @hover. @gesture is NULL while no button is down. */
  void (*draw) (KeepTool *self,
                const KeepMarks *marks,
                const KeepGesture *gesture,
                const KeepPoint *hover);
  /* Another tool is taken up. What several clicks have begun is finished if it @is_kept. */
  void (*put_down) (KeepTool *self, gboolean is_kept);
};

gpointer keep_tool_new (GType type, const KeepToolInfo *info, KeepToolSettings *settings);
const KeepToolInfo *keep_tool_get_info (KeepTool *self);
KeepToolSettings *keep_tool_get_settings (KeepTool *self);
KeepDocument *keep_tool_get_document (KeepTool *self);
void keep_tool_redraw (KeepTool *self);
void keep_tool_finish (KeepTool *self);
void keep_tool_select (KeepTool *self, const KeepRegion *region, GdkModifierType modifiers);
