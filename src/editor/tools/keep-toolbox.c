/* The chosen tool and tile, and the life of one gesture, which is one undo step. */

#include "config.h"

#include "keep-probe.h"
#include "tools/keep-tool-private.h"

G_DEFINE_FINAL_TYPE (KeepToolbox, keep_toolbox, G_TYPE_OBJECT)

enum
{
  PROP_TOOL = 1,
  PROP_TILE,
  N_PROPS
};

static GParamSpec *properties[N_PROPS];

static const KeepTool *const tools[] = { &keep_pointer_tool, &keep_brush_tool, &keep_eraser_tool,
                                         &keep_revert_tool };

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
  if (tile != 0)
    keep_toolbox_set_tile (self, tile);
  keep_toolbox_set_tool (self, tile != 0 ? keep_brush_tool.name : keep_eraser_tool.name);
}

static void
on_picked (gpointer owner, const KeepCell *cell)
{
  KeepToolbox *self = owner;

  if (keep_cell_get_tile (cell) != KEEP_TILE_NONE)
    keep_toolbox_choose_tile (self, keep_cell_get_tile (cell));
  else
    keep_document_say (self->document, _ ("The base is unknown here, so there is no tile to pick"));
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
  self->is_pressed = FALSE;
  if (g_steal_pointer (&self->transaction) != NULL)
    keep_document_end (self->document, error);
  else
    g_clear_error (&error);
}

void
keep_toolbox_press (KeepToolbox *self, const KeepPoint *point, gboolean is_secondary)
{
  GError *error = NULL;

  keep_toolbox_release (self);
  if (self->is_locked)
    return;
  if (is_secondary)
    {
      keep_probe (keep_document_get_snapshot (self->document), point->column, point->row, on_picked,
                  self);
      return;
    }
  self->is_pressed = TRUE;
  self->first = self->last = *point;
  if (!self->tool->press (self, point, &error))
    end_gesture (self, error);
}

void
keep_toolbox_drag (KeepToolbox *self, const KeepPoint *point)
{
  GError *error = NULL;

  if (!self->is_pressed || (point->x == self->last.x && point->y == self->last.y))
    return;
  if (!self->tool->drag (self, point, &error))
    end_gesture (self, error);
  self->last = *point;
}

void
keep_toolbox_release (KeepToolbox *self)
{
  end_gesture (self, NULL);
}

/* Takes the gesture back. Returns whether there was one. */
gboolean
keep_toolbox_cancel (KeepToolbox *self)
{
  gboolean was_pressed = self->is_pressed;

  self->is_pressed = FALSE;
  if (g_steal_pointer (&self->transaction) != NULL)
    keep_document_cancel (self->document);
  return was_pressed;
}

void
keep_toolbox_draw (KeepToolbox *self, const KeepOverlay *overlay, const KeepPoint *hover)
{
  if (self->tool->draw != NULL && hover != NULL)
    self->tool->draw (self, overlay, hover);
}

static void
keep_toolbox_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  KeepToolbox *self = KEEP_TOOLBOX (object);

  if (id == PROP_TOOL)
    g_value_set_string (value, self->tool->name);
  else
    g_value_set_int64 (value, self->tile);
}

static void
keep_toolbox_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  keep_toolbox_set_tool (KEEP_TOOLBOX (object), g_value_get_string (value));
}

static void
keep_toolbox_finalize (GObject *object)
{
  g_object_unref (KEEP_TOOLBOX (object)->document);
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
  properties[PROP_TILE] = g_param_spec_int64 ("tile", NULL, NULL, G_MININT32, G_MAXUINT32, 0,
                                              G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);
  g_object_class_install_properties (object_class, N_PROPS, properties);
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
