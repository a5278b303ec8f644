/* The chosen tool and tile, and the life of one gesture, which is one undo step. */

#include "config.h"

#include "tools/keep-tool-private.h"

G_DEFINE_FINAL_TYPE (KeepToolbox, keep_toolbox, G_TYPE_OBJECT)

enum
{
  PROP_TOOL = 1,
  PROP_TILE,
  PROP_INK,
  PROP_SIZE,
  PROP_ROUND,
  PROP_RANDOM,
  N_PROPS
};

static GParamSpec *properties[N_PROPS];

static const KeepTool *const tools[] = { &keep_pointer_tool, &keep_brush_tool, &keep_eraser_tool,
                                         &keep_revert_tool,  &keep_shape_tool, &keep_fill_tool,
                                         &keep_select_tool,  &keep_wand_tool,  &keep_same_tool,
                                         &keep_stamp_tool };

KeepDocument *
keep_toolbox_get_document (KeepToolbox *self)
{
  return self->document;
}

const char *
keep_toolbox_get_cursor (KeepToolbox *self)
{
  return self->tool->cursor;
}

KeepToolOptions
keep_toolbox_get_options (KeepToolbox *self)
{
  return self->tool->options;
}

const char *
keep_toolbox_get_hint (KeepToolbox *self)
{
  return _ (self->tool->hint);
}

void
keep_toolbox_set_tool (KeepToolbox *self, const char *name)
{
  keep_toolbox_release (self);
  for (gsize i = 0; i < G_N_ELEMENTS (tools); i++)
    if (g_str_equal (tools[i]->name, name))
      self->tool = tools[i];
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_TOOL]);
}

/* For a canvas that is only to be looked at. */
void
keep_toolbox_set_locked (KeepToolbox *self)
{
  self->is_locked = TRUE;
}

KeepTile
keep_toolbox_get_tile (KeepToolbox *self)
{
  return self->tile;
}

void
keep_toolbox_set_tile (KeepToolbox *self, KeepTile tile)
{
  self->tile = tile;
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_TILE]);
}

/* Whoever chooses a tile means to paint with it. */
void
keep_toolbox_choose_tile (KeepToolbox *self, KeepTile tile)
{
  /* In a game's own layout, 0 is a tile like any other. */
  gboolean paints = tile != 0 || keep_document_has_games_layout (self->document);

  if (paints && self->is_random)
    keep_toolbox_add_to_mix (self, tile);
  if (paints)
    keep_toolbox_set_tile (self, tile);
  if ((self->tool->options & KEEP_TOOL_HAS_INK) != 0)
    g_object_set (self, "ink", paints ? "paint" : "erase", NULL);
  else if ((self->tool->options & KEEP_TOOL_HAS_REGION) == 0 ||
           keep_document_get_region (self->document) == NULL)
    keep_toolbox_set_tool (self, paints ? keep_brush_tool.name : keep_eraser_tool.name);
}

void
keep_toolbox_redraw (KeepToolbox *self)
{
  g_signal_emit_by_name (self, "preview-changed");
}

/* The cells between where the gesture began and where it is. */
KeepRect
keep_toolbox_get_dragged (KeepToolbox *self)
{
  return keep_rect_union ((KeepRect){ self->first.column, self->first.row, 1, 1 },
                          (KeepRect){ self->last.column, self->last.row, 1, 1 });
}

/* For a tool that only shows what it would do until the button comes up. */
gboolean
keep_tool_await_lift (KeepToolbox *self, const KeepPoint *point, GError **error)
{
  return TRUE;
}

/* Starts the gesture's undo step, afresh if it had begun. */
gboolean
keep_toolbox_begin (KeepToolbox *self, const char *label)
{
  if (self->transaction != NULL)
    keep_document_cancel (self->document);
  self->transaction = keep_document_begin (self->document, label);
  return self->transaction != NULL;
}

static void
end_gesture (KeepToolbox *self, GError *error)
{
  self->pressed = NULL;
  if (g_steal_pointer (&self->transaction) != NULL)
    keep_document_end (self->document, g_steal_pointer (&error));
  if (error != NULL)
    keep_document_say (self->document, error->message);
  g_clear_error (&error);
}

void
keep_toolbox_press (KeepToolbox *self, const KeepPoint *point, gboolean is_secondary)
{
  GError *error = NULL;

  keep_toolbox_release (self);
  if (self->is_locked)
    return;
  self->pressed = is_secondary ? &keep_capture_tool : self->tool;
  self->first = self->last = *point;
  self->mix.seed = g_random_int ();
  if (!self->pressed->press (self, point, &error))
    end_gesture (self, error);
}

void
keep_toolbox_drag (KeepToolbox *self, const KeepPoint *point)
{
  GError *error = NULL;

  if (self->pressed == NULL || (point->x == self->last.x && point->y == self->last.y))
    return;
  if (!self->pressed->drag (self, point, &error))
    end_gesture (self, error);
  self->last = *point;
}

/* The button has come up. */
void
keep_toolbox_lift (KeepToolbox *self)
{
  const KeepTool *tool = g_steal_pointer (&self->pressed);
  GError *error = NULL;

  if (tool != NULL && tool->lift != NULL)
    tool->lift (self, &error);
  end_gesture (self, error);
}

/* Ends a gesture early. What it has done stays, and what it has only shown goes. */
void
keep_toolbox_release (KeepToolbox *self)
{
  end_gesture (self, NULL);
}

/* Takes the gesture back, or else puts the stamp away. Returns whether there was either. */
gboolean
keep_toolbox_cancel (KeepToolbox *self)
{
  gboolean was_pressed = g_steal_pointer (&self->pressed) != NULL;

  if (g_steal_pointer (&self->transaction) != NULL)
    keep_document_cancel (self->document);
  keep_toolbox_redraw (self);
  if (was_pressed || self->tool != &keep_stamp_tool)
    return was_pressed;
  keep_toolbox_set_tool (self, keep_pointer_tool.name);
  return TRUE;
}

void
keep_toolbox_draw (KeepToolbox *self, const KeepOverlay *overlay, const KeepPoint *hover)
{
  if (self->pressed != NULL)
    self->pressed->draw (self, overlay, &self->last);
  else if (hover != NULL)
    self->tool->draw (self, overlay, hover);
}

static void
keep_toolbox_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  KeepToolbox *self = KEEP_TOOLBOX (object);

  if (id == PROP_TOOL)
    g_value_set_string (value, self->tool->name);
  else if (id == PROP_TILE)
    g_value_set_int64 (value, self->tile);
  else if (id == PROP_INK)
    g_value_set_string (value, self->ink);
  else if (id == PROP_SIZE)
    g_value_set_int (value, self->size);
  else
    g_value_set_boolean (value, id == PROP_ROUND ? self->is_round : self->is_random);
}

static void
keep_toolbox_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  KeepToolbox *self = KEEP_TOOLBOX (object);

  if (id == PROP_TOOL)
    keep_toolbox_set_tool (self, g_value_get_string (value));
  else if (id == PROP_INK)
    {
      g_free (self->ink);
      self->ink = g_value_dup_string (value);
    }
  else if (id == PROP_SIZE)
    self->size = g_value_get_int (value);
  else if (id == PROP_ROUND)
    self->is_round = g_value_get_boolean (value);
  else
    self->is_random = g_value_get_boolean (value);
  if (self->is_random && self->mix.n_tiles == 0)
    keep_toolbox_add_to_mix (self, self->tile);
}

static void
keep_toolbox_finalize (GObject *object)
{
  KeepToolbox *self = KEEP_TOOLBOX (object);

  keep_stamp_clear (&self->stamp);
  keep_stamp_clear (&self->lifted);
  g_clear_pointer (&self->reach.region, keep_region_unref);
  g_free (self->ink);
  g_object_unref (self->document);
  G_OBJECT_CLASS (keep_toolbox_parent_class)->finalize (object);
}

static void
keep_toolbox_class_init (KeepToolboxClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = keep_toolbox_get_property;
  object_class->set_property = keep_toolbox_set_property;
  object_class->finalize = keep_toolbox_finalize;
  properties[PROP_TOOL] =
      g_param_spec_string ("tool", NULL, NULL, NULL,
                           G_PARAM_READWRITE | G_PARAM_EXPLICIT_NOTIFY | G_PARAM_STATIC_STRINGS);
  properties[PROP_TILE] = g_param_spec_int64 ("tile", NULL, NULL, G_MININT32, G_MAXINT64, 0,
                                              G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);
  properties[PROP_INK] =
      g_param_spec_string ("ink", NULL, NULL, "paint", G_PARAM_READWRITE | G_PARAM_CONSTRUCT);
  properties[PROP_SIZE] = g_param_spec_int ("size", NULL, NULL, 1, KEEP_MAX_BRUSH_SIZE, 1,
                                            G_PARAM_READWRITE | G_PARAM_CONSTRUCT);
  properties[PROP_ROUND] = g_param_spec_boolean ("round", NULL, NULL, FALSE, G_PARAM_READWRITE);
  properties[PROP_RANDOM] = g_param_spec_boolean ("random", NULL, NULL, FALSE, G_PARAM_READWRITE);
  g_object_class_install_properties (object_class, N_PROPS, properties);
  g_signal_new ("preview-changed", KEEP_TYPE_TOOLBOX, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);
}

/* A stray click in someone's world should select, not paint. */
static void
keep_toolbox_init (KeepToolbox *self)
{
  self->tool = &keep_pointer_tool;
}

KeepToolbox *
keep_toolbox_new (KeepDocument *document)
{
  KeepToolbox *self = g_object_new (KEEP_TYPE_TOOLBOX, NULL);

  self->document = g_object_ref (document);
  return self;
}
