/* A document's tools. It knows which one is in use, and passes the pointer on to it. */

#include "config.h"

#include "document/keep-document-layers.h"
#include "document/keep-document-past.h"
#include "tools/keep-all-tools.h"
#include "tools/keep-figure-handles.h"
#include "tools/keep-handles.h"
#include "tools/keep-nudger.h"
#include "tools/keep-pick-tool.h"
#include "tools/keep-tool-use.h"
#include "tools/keep-toolbox.h"

struct _KeepToolbox
{
  GObject parent_instance;

  KeepToolSettings *settings;
  KeepStamp *stamp;
  KeepOutlines *outlines;
  KeepNudger *nudger;
  KeepStrokeEnd stroke_end;
  GPtrArray *tools;
  KeepTool *current;
  KeepTool *picker; /* the tool of the right button */
  gboolean is_locked;

  KeepToolUse use;
  KeepLayer gesture_layer; /* in whose cells the gesture counts */
  gboolean gesture_has_layer;
};

G_DEFINE_FINAL_TYPE (KeepToolbox, keep_toolbox, G_TYPE_OBJECT)

enum
{
  PROP_TOOL = 1,
  PROP_HINT,
  PROP_MIXING,
  PROP_CAN_TURN,
  /* One for each of the KeepToolOptions, in the order of their bits. */
  PROP_HAS_INK,
  PROP_HAS_SIZE,
  PROP_HAS_SHAPE,
  PROP_HAS_MIX,
  PROP_HAS_STAMP,
  PROP_HAS_REGION,
  N_PROPS
};

static GParamSpec *properties[N_PROPS];
static guint preview_changed_signal;
static guint menu_wanted_signal;

KeepDocument *
keep_toolbox_get_document (KeepToolbox *self)
{
  return keep_tool_settings_get_document (self->settings);
}

KeepToolSettings *
keep_toolbox_get_settings (KeepToolbox *self)
{
  return self->settings;
}

/* Loading this stamp takes up the stamp tool. */
KeepStamp *
keep_toolbox_get_stamp (KeepToolbox *self)
{
  return self->stamp;
}

const KeepToolInfo *
keep_toolbox_get_tool_info (KeepToolbox *self)
{
  return keep_tool_get_info (self->current);
}

gboolean
keep_toolbox_is_using (KeepToolbox *self, const char *name)
{
  return g_str_equal (keep_toolbox_get_tool_info (self)->name, name);
}

gboolean
keep_toolbox_has_option (KeepToolbox *self, KeepToolOptions option)
{
  return (keep_toolbox_get_tool_info (self)->options & option) != 0;
}

static gboolean
is_mixing (KeepToolbox *self)
{
  return keep_toolbox_has_option (self, KEEP_TOOL_HAS_MIX) &&
         keep_tool_settings_is_random (self->settings);
}

static gboolean
can_turn (KeepToolbox *self)
{
  return keep_toolbox_has_option (self, KEEP_TOOL_HAS_STAMP) ||
         (keep_toolbox_has_option (self, KEEP_TOOL_HAS_MIX) &&
          keep_profile_has_flips (keep_document_get_profile (keep_toolbox_get_document (self))));
}

static void
emit_preview_changed (KeepToolbox *self)
{
  g_signal_emit (self, preview_changed_signal, 0);
}

static void
put_down (KeepToolbox *self, gboolean is_kept)
{
  if (KEEP_TOOL_GET_CLASS (self->current)->put_down != NULL)
    KEEP_TOOL_GET_CLASS (self->current)->put_down (self->current, is_kept);
}

/* The tool in use. */
KeepTool *
keep_toolbox_get_tool (KeepToolbox *self)
{
  return self->current;
}

/* The one in use, if none has that name. */
KeepTool *
keep_toolbox_find_tool (KeepToolbox *self, const char *name)
{
  for (guint i = 0; i < self->tools->len; i++)
    if (g_str_equal (keep_tool_get_info (self->tools->pdata[i])->name, name))
      return self->tools->pdata[i];
  return self->current;
}

void
keep_toolbox_set_tool (KeepToolbox *self, const char *name)
{
  keep_toolbox_interrupt (self);
  put_down (self, TRUE);
  self->current = keep_toolbox_find_tool (self, name);
  /* Every property describes the tool in use. */
  for (guint id = PROP_TOOL; id < N_PROPS; id++)
    g_object_notify_by_pspec (G_OBJECT (self), properties[id]);
  emit_preview_changed (self);
}

/* Makes the tools ignore the buttons, for a canvas that is only to be looked at. */
void
keep_toolbox_lock (KeepToolbox *self)
{
  self->is_locked = TRUE;
}

static void
take_up_ink (KeepToolbox *self, gboolean paints)
{
  if (keep_toolbox_has_option (self, KEEP_TOOL_HAS_INK))
    g_object_set (self->settings, "ink", paints ? KEEP_INK_PAINT : KEEP_INK_ERASE, NULL);
  else if (!keep_toolbox_has_option (self, KEEP_TOOL_HAS_REGION) ||
           keep_document_get_region (keep_toolbox_get_document (self)) == NULL)
    keep_toolbox_set_tool (self, paints ? "brush" : "eraser");
}

/* Sets the tile and, since whoever chooses one means to paint with it, a tool that paints. */
void
keep_toolbox_choose_tile (KeepToolbox *self, KeepTile tile)
{
  KeepDocument *document = keep_toolbox_get_document (self);
  /* In our own format 0 is a hole. In a game's layout it is a tile like any other. */
  gboolean paints = tile != 0 || keep_document_has_games_layout (document);

  keep_tool_settings_set_terrain (self->settings, 0, 0);
  if (paints && keep_tool_settings_is_random (self->settings))
    keep_tool_settings_add_to_mix (self->settings, tile);
  if (paints)
    keep_tool_settings_set_tile (self->settings, tile);
  take_up_ink (self, paints);
}

/* As keep_toolbox_choose_tile(), for a terrain of the set called @set. */
void
keep_toolbox_choose_terrain (KeepToolbox *self, GQuark set, guint terrain)
{
  keep_tool_settings_set_terrain (self->settings, set, terrain);
  take_up_ink (self, TRUE);
}

/* While a terrain is in hand, a tile of its set stands for the terrain that it mostly shows. */
static void
on_tile_picked (KeepToolbox *self, KeepTile tile)
{
  guint terrain;
  const KeepTerrainSet *set = keep_tool_settings_get_terrain (self->settings, &terrain);
  KeepWangId wang;

  if (set != NULL && keep_terrain_set_read_tile (set, tile, &wang))
    keep_toolbox_choose_terrain (self, set->name, keep_wang_get_commonest (wang));
  else
    keep_toolbox_choose_tile (self, tile);
}

/* Chooses the tile at @point. */
void
keep_toolbox_pick_tile (KeepToolbox *self, const KeepPoint *point)
{
  keep_pick_tool_pick (KEEP_PICK_TOOL (self->picker), point);
}

/* Moves the selection by so many cells. FALSE if the arrow keys are not for that now. */
gboolean
keep_toolbox_nudge (KeepToolbox *self, gint64 dx, gint64 dy)
{
  KeepDocument *document = keep_toolbox_get_document (self);

  if (self->use.tool != NULL || keep_toolbox_has_option (self, KEEP_TOOL_PAINTS) ||
      keep_document_is_read_only (document) ||
      (keep_document_get_region (document) == NULL &&
       keep_selection_count (keep_document_get_selection (document)) == 0))
    return FALSE;
  keep_nudger_push (self->nudger, dx, dy);
  return TRUE;
}

/* Asks for the context menu at @point. With @selects, the pointer tool first selects what is there,
 * unless that is part of the selection. */
void
keep_toolbox_ask_for_menu (KeepToolbox *self, const KeepPoint *point, gboolean selects)
{
  KeepDocument *document = keep_toolbox_get_document (self);
  const KeepRegion *region = keep_document_get_region (document);
  g_autofree char *part = NULL;

  if (self->is_locked || self->use.tool != NULL)
    return;
  if (selects && keep_toolbox_is_using (self, "pointer") &&
      (region == NULL || !keep_region_contains (region, point->column, point->row)))
    {
      KeepHandle handle =
          keep_point_pick (point, keep_document_get_snapshot (document), FALSE, &part);

      if (handle == 0 ||
          !keep_selection_contains (keep_document_get_selection (document), handle, part))
        keep_document_select (document, handle, part);
    }
  g_signal_emit (self, menu_wanted_signal, 0, point);
}

static gboolean
shows_handles (KeepToolbox *self)
{
  return !self->is_locked && self->use.tool == NULL &&
         keep_toolbox_has_option (self, KEEP_TOOL_HAS_HANDLES);
}

/* The name of the pointer's shape at @point. */
const char *
keep_toolbox_get_cursor (KeepToolbox *self, const KeepPoint *point)
{
  KeepFigureGrip figure_grip;
  KeepGrip grip;

  if (shows_handles (self) &&
      keep_figure_handles_find (keep_toolbox_get_document (self), point, &figure_grip))
    return keep_figure_grip_get_cursor (&figure_grip);
  return shows_handles (self) && keep_handles_find (keep_toolbox_get_document (self), point, &grip)
             ? keep_grip_get_cursor (&grip)
             : keep_toolbox_get_tool_info (self)->cursor;
}

/* The layer in whose cells the tools count, which matters where it has an offset or a parallax.
 * NULL for the room's own cells. A gesture keeps the one that it began in. */
const KeepLayerInfo *
keep_toolbox_get_layer (KeepToolbox *self)
{
  KeepDocument *document = keep_toolbox_get_document (self);
  gboolean is_pointer = keep_toolbox_is_using (self, "pointer");

  if (self->use.tool != NULL)
    return self->gesture_has_layer ? keep_snapshot_get_layer (keep_document_get_snapshot (document),
                                                              self->gesture_layer)
                                   : NULL;
  if ((is_pointer || keep_toolbox_is_using (self, "field")) &&
      keep_selection_count (keep_document_get_selection (document)) > 0)
    return keep_document_find_selections_layer (document);
  if (is_pointer ? keep_document_get_region (document) == NULL
                 : keep_toolbox_has_option (self, KEEP_TOOL_IS_PASSING))
    return keep_document_get_object_layer (document);
  return keep_document_get_layer_info (document);
}

/* Whether a gesture is under way. */
gboolean
keep_toolbox_is_pressed (KeepToolbox *self)
{
  return self->use.tool != NULL;
}

void
keep_toolbox_press (KeepToolbox *self, const KeepPoint *point, gboolean is_secondary)
{
  const KeepLayerInfo *layer;

  keep_toolbox_interrupt (self);
  if (self->is_locked || ((is_secondary || !keep_toolbox_has_option (self, KEEP_TOOL_SUITS_PAST)) &&
                          !keep_document_require_present (keep_toolbox_get_document (self))))
    return;
  if (is_secondary && keep_toolbox_has_option (self, KEEP_TOOL_IS_PASSING))
    {
      keep_toolbox_set_tool (self, "pointer");
      return;
    }
  layer = keep_toolbox_get_layer (self);
  self->gesture_has_layer = layer != NULL;
  self->gesture_layer = layer != NULL ? layer->layer : KEEP_MAIN_LAYER;
  keep_tool_use_press (&self->use, is_secondary ? self->picker : self->current, point);
}

void
keep_toolbox_drag (KeepToolbox *self, const KeepPoint *point)
{
  keep_tool_use_drag (&self->use, point);
}

/* The button has come up. A right-click asks for the menu, unless the tool paints. */
void
keep_toolbox_lift (KeepToolbox *self)
{
  if (self->use.tool != self->picker || !keep_gesture_is_click (&self->use.gesture) ||
      keep_toolbox_has_option (self, KEEP_TOOL_PAINTS))
    {
      keep_tool_use_lift (&self->use);
      return;
    }
  keep_tool_use_interrupt (&self->use);
  keep_toolbox_ask_for_menu (self, &self->use.gesture.first, TRUE);
}

/* Ends a gesture early. */
void
keep_toolbox_interrupt (KeepToolbox *self)
{
  keep_tool_use_interrupt (&self->use);
}

/* Takes the gesture back, or else puts the stamp or an object away. Returns whether there was
 * either. */
gboolean
keep_toolbox_cancel (KeepToolbox *self)
{
  if (self->use.tool != NULL)
    {
      keep_tool_use_cancel (&self->use);
      emit_preview_changed (self);
      return TRUE;
    }
  if (!keep_toolbox_is_using (self, "stamp") &&
      !keep_toolbox_has_option (self, KEEP_TOOL_IS_PASSING))
    return FALSE;
  put_down (self, FALSE);
  keep_toolbox_set_tool (self, "pointer");
  return TRUE;
}

/* Outlines the records that a move would take, and draws the tool. @hover is NULL while the pointer
 * is not over the canvas. */
void
keep_toolbox_draw (KeepToolbox *self, const KeepMarks *marks, const KeepPoint *hover)
{
  if (keep_document_get_past (keep_toolbox_get_document (self)) == NULL)
    keep_outlines_draw (self->outlines, marks, 0, 0, &keep_selection_color);
  else if (!keep_toolbox_has_option (self, KEEP_TOOL_SUITS_PAST))
    return;
  if (shows_handles (self))
    {
      keep_handles_draw (keep_toolbox_get_document (self), marks);
      keep_figure_handles_draw (keep_toolbox_get_document (self), marks);
    }
  if (self->use.tool != NULL)
    KEEP_TOOL_GET_CLASS (self->use.tool)
        ->draw (self->use.tool, marks, &self->use.gesture, &self->use.gesture.last);
  else if (hover != NULL || keep_toolbox_has_option (self, KEEP_TOOL_LEAVES_MARK))
    KEEP_TOOL_GET_CLASS (self->current)->draw (self->current, marks, NULL, hover);
}

static void
on_stamp_loaded (KeepToolbox *self, const GError *error)
{
  g_autofree char *message = NULL;

  /* A turned stamp's picture must not end a drag that has begun meanwhile. */
  if (error == NULL && keep_toolbox_is_using (self, "stamp"))
    emit_preview_changed (self);
  else if (error == NULL)
    keep_toolbox_set_tool (self, "stamp");
  if (error == NULL)
    return;
  message = g_strdup_printf (_ ("There is nothing to place: %s"), error->message);
  keep_document_say (keep_toolbox_get_document (self), message);
}

/* The tool changes only as the past is entered, which is before that has a room. */
static void
on_moment_changed (KeepToolbox *self)
{
  KeepPast *past = keep_document_get_past (keep_toolbox_get_document (self));

  if (past != NULL && keep_past_get_room (past) == NULL &&
      !keep_toolbox_has_option (self, KEEP_TOOL_SUITS_PAST))
    keep_toolbox_set_tool (self, "inspect");
}

static void
on_settings_changed (KeepToolbox *self)
{
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_MIXING]);
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_HINT]);
  emit_preview_changed (self);
}

static void
keep_toolbox_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  KeepToolbox *self = KEEP_TOOLBOX (object);
  const KeepToolInfo *info = keep_toolbox_get_tool_info (self);

  if (id == PROP_TOOL)
    g_value_set_string (value, info->name);
  else if (id == PROP_HINT)
    g_value_set_string (value, is_mixing (self) ? _ ("Click tiles in the palette to add them")
                                                : _ (info->hint));
  else if (id == PROP_MIXING)
    g_value_set_boolean (value, is_mixing (self));
  else if (id == PROP_CAN_TURN)
    g_value_set_boolean (value, can_turn (self));
  else
    g_value_set_boolean (value, keep_toolbox_has_option (self, 1 << (id - PROP_HAS_INK)));
}

static void
keep_toolbox_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  keep_toolbox_set_tool (KEEP_TOOLBOX (object), g_value_get_string (value));
}

static void
keep_toolbox_finalize (GObject *object)
{
  KeepToolbox *self = KEEP_TOOLBOX (object);

  g_ptr_array_unref (self->tools);
  g_object_unref (self->picker);
  g_object_unref (self->nudger);
  g_object_unref (self->outlines);
  g_object_unref (self->stamp);
  g_object_unref (self->settings);
  G_OBJECT_CLASS (keep_toolbox_parent_class)->finalize (object);
}

static void
keep_toolbox_class_init (KeepToolboxClass *klass)
{
  static const char *const flags[] = { "mixing",    "can-turn", "has-ink",   "has-size",
                                       "has-shape", "has-mix",  "has-stamp", "has-region" };

  G_OBJECT_CLASS (klass)->finalize = keep_toolbox_finalize;
  G_OBJECT_CLASS (klass)->get_property = keep_toolbox_get_property;
  G_OBJECT_CLASS (klass)->set_property = keep_toolbox_set_property;
  properties[PROP_TOOL] =
      g_param_spec_string ("tool", NULL, NULL, NULL, G_PARAM_READWRITE | G_PARAM_EXPLICIT_NOTIFY);
  properties[PROP_HINT] = g_param_spec_string ("hint", NULL, NULL, NULL, G_PARAM_READABLE);
  for (guint id = PROP_MIXING; id < N_PROPS; id++)
    properties[id] =
        g_param_spec_boolean (flags[id - PROP_MIXING], NULL, NULL, FALSE, G_PARAM_READABLE);
  g_object_class_install_properties (G_OBJECT_CLASS (klass), N_PROPS, properties);
  /* The tool in use would now draw something else. */
  preview_changed_signal = g_signal_new ("preview-changed", KEEP_TYPE_TOOLBOX, G_SIGNAL_RUN_LAST, 0,
                                         NULL, NULL, NULL, G_TYPE_NONE, 0);
  /* (KeepPoint *) The context menu should open here. */
  menu_wanted_signal = g_signal_new ("menu-wanted", KEEP_TYPE_TOOLBOX, G_SIGNAL_RUN_LAST, 0, NULL,
                                     NULL, NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
}

static void
keep_toolbox_init (KeepToolbox *self)
{
}

static void
on_tool_finished (KeepToolbox *self)
{
  keep_toolbox_set_tool (self, "pointer");
}

static void
follow_tool (KeepToolbox *self, KeepTool *tool)
{
  g_signal_connect_object (tool, "finished", G_CALLBACK (on_tool_finished), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (tool, "preview-changed", G_CALLBACK (emit_preview_changed), self,
                           G_CONNECT_SWAPPED);
}

KeepToolbox *
keep_toolbox_new (KeepDocument *document)
{
  KeepToolbox *self = g_object_new (KEEP_TYPE_TOOLBOX, NULL);
  KeepToolSettings *settings = keep_tool_settings_new (document);

  self->settings = settings;
  self->stamp = keep_stamp_new (document);
  self->outlines = keep_outlines_new (document);
  self->nudger = keep_nudger_new (document);
  self->picker = keep_pick_tool_new (settings, self->stamp);
  self->tools = keep_make_tools (settings, self->stamp, self->outlines, &self->stroke_end);
  self->current = self->tools->pdata[0];
  for (guint i = 0; i < self->tools->len; i++)
    follow_tool (self, self->tools->pdata[i]);

  g_signal_connect_object (document, "moment-changed", G_CALLBACK (on_moment_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (settings, "notify", G_CALLBACK (on_settings_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->outlines, "updated", G_CALLBACK (emit_preview_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->stamp, "loaded", G_CALLBACK (on_stamp_loaded), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->picker, "picked", G_CALLBACK (on_tile_picked), self,
                           G_CONNECT_SWAPPED);
  return self;
}
