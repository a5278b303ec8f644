/* What the tools share: the tile, mix or terrain, and the size and shape of the brush. */

#include "config.h"

#include <math.h>

#include "tools/keep-tool-settings.h"

#define PREVIEW_OPACITY 0.65

struct _KeepToolSettings
{
  GObject parent_instance;

  KeepDocument *document;
  KeepTile tile;
  GQuark terrain_set; /* 0 while the tools paint the tile */
  guint terrain;
  KeepInkMode ink_mode; /* for the tools that can paint, erase and revert alike */
  int size;
  gboolean is_round;
  gboolean is_random;
  KeepInk mix;
};

G_DEFINE_FINAL_TYPE (KeepToolSettings, keep_tool_settings, G_TYPE_OBJECT)

G_DEFINE_ENUM_TYPE (KeepInkMode,
                    keep_ink_mode,
                    G_DEFINE_ENUM_VALUE (KEEP_INK_PAINT, "paint"),
                    G_DEFINE_ENUM_VALUE (KEEP_INK_ERASE, "erase"),
                    G_DEFINE_ENUM_VALUE (KEEP_INK_REVERT, "revert"))

enum
{
  PROP_TILE = 1,
  PROP_TERRAIN_SET,
  PROP_INK,
  PROP_SIZE,
  PROP_ROUND,
  PROP_RANDOM,
  N_PROPS
};

static GParamSpec *properties[N_PROPS];

/* The name of the undo step. */
const char *
keep_ink_mode_get_label (KeepInkMode mode)
{
  if (mode == KEEP_INK_REVERT)
    return _ ("Revert");
  return mode == KEEP_INK_ERASE ? _ ("Erase") : _ ("Paint");
}

KeepDocument *
keep_tool_settings_get_document (KeepToolSettings *self)
{
  return self->document;
}

KeepTile
keep_tool_settings_get_tile (KeepToolSettings *self)
{
  return self->tile;
}

void
keep_tool_settings_set_tile (KeepToolSettings *self, KeepTile tile)
{
  self->tile = tile;
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_TILE]);
}

/* The set that the tools paint by, or NULL. The profile may have lost the one that was chosen. */
const KeepTerrainSet *
keep_tool_settings_get_terrain (KeepToolSettings *self, guint *terrain)
{
  const KeepTerrainSet *set =
      keep_profile_find_terrain_set (keep_document_get_profile (self->document), self->terrain_set);

  *terrain = self->terrain;
  return set != NULL && self->terrain <= set->n_terrains ? set : NULL;
}

/* With 0 for @set, the tools paint the tile again. */
void
keep_tool_settings_set_terrain (KeepToolSettings *self, GQuark set, guint terrain)
{
  self->terrain_set = set;
  self->terrain = terrain;
  if (set != 0)
    g_object_set (self, "random", FALSE, NULL);
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_TERRAIN_SET]);
}

KeepInkMode
keep_tool_settings_get_ink_mode (KeepToolSettings *self)
{
  return self->ink_mode;
}

int
keep_tool_settings_get_size (KeepToolSettings *self)
{
  return self->size;
}

KeepShape
keep_tool_settings_get_shape (KeepToolSettings *self)
{
  return self->is_round ? KEEP_SHAPE_ELLIPSE : KEEP_SHAPE_RECTANGLE;
}

gboolean
keep_tool_settings_is_random (KeepToolSettings *self)
{
  return self->is_random;
}

/* The palette's tile, the chosen terrain, or the mix while that is on. */
KeepInk
keep_tool_settings_get_mix (KeepToolSettings *self)
{
  guint terrain;
  const KeepTerrainSet *set = keep_tool_settings_get_terrain (self, &terrain);

  if (set != NULL)
    return (KeepInk){
      { set->terrains[terrain].tile }, 1, self->mix.seed, .terrain_set = set->name, terrain
    };
  return self->is_random ? self->mix : KEEP_INK (self->tile);
}

void
keep_tool_settings_add_to_mix (KeepToolSettings *self, KeepTile tile)
{
  if (self->mix.n_tiles < KEEP_MAX_INK_TILES)
    self->mix.tiles[self->mix.n_tiles++] = tile;
}

/* Dropping the last tile turns the mix off. */
void
keep_tool_settings_drop_from_mix (KeepToolSettings *self, guint index)
{
  self->mix.n_tiles--;
  memmove (&self->mix.tiles[index], &self->mix.tiles[index + 1],
           (self->mix.n_tiles - index) * sizeof (KeepTile));
  g_object_set (self, "random", self->mix.n_tiles > 0, NULL);
}

/* Changes which cell gets which tile of the mix. */
void
keep_tool_settings_shuffle_mix (KeepToolSettings *self)
{
  self->mix.seed = g_random_int ();
}

/* Flips or turns the tile, or all those of the mix, or tells the user why that cannot be. */
void
keep_tool_settings_turn (KeepToolSettings *self, KeepTurn turn)
{
  KeepInk ink = keep_tool_settings_get_ink (self, KEEP_INK_PAINT);
  g_autoptr (GError) error = NULL;

  if (ink.terrain_set != 0)
    keep_document_say (self->document, _ ("A terrain cannot be flipped or turned"));
  else if (!keep_ink_turn (&ink, keep_document_get_profile (self->document), turn, &error))
    keep_document_say (self->document, error->message);
  else if (self->is_random)
    {
      self->mix = ink;
      g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_RANDOM]);
    }
  else
    keep_tool_settings_set_tile (self, ink.tiles[0]);
}

/* What a tool in @mode lays down on the current layer. */
KeepInk
keep_tool_settings_get_ink (KeepToolSettings *self, KeepInkMode mode)
{
  KeepLayer layer = keep_document_get_layer (self->document);
  KeepInk ink = keep_tool_settings_get_mix (self);

  if (mode == KEEP_INK_REVERT)
    ink = KEEP_INK (KEEP_TILE_NONE);
  else if (mode == KEEP_INK_ERASE)
    ink = KEEP_INK (
        keep_snapshot_get_empty_tile (keep_document_get_snapshot (self->document), layer));
  ink.layer = layer;
  return ink;
}

/* A pattern in which the ink's tiles take turns along each row and column, lined up with the view's
 * cells. */
static cairo_pattern_t *
make_pattern (KeepProfile *profile, const KeepInk *ink, const KeepView *view)
{
  int size = (int) fmax (view->scale, 1);
  int count = (int) MAX (ink->n_tiles, 1);
  int period = size * count;
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, period, period);
  cairo_pattern_t *pattern = cairo_pattern_create_for_surface (surface);
  cairo_t *cr = cairo_create (surface);
  cairo_matrix_t matrix;

  for (int i = 0; i < count; i++)
    {
      cairo_surface_t *tile = keep_render_tile (profile, ink->tiles[i], size);

      for (int row = 0; row < count; row++)
        {
          cairo_set_source_surface (cr, tile, (i + row) % count * size, row * size);
          cairo_paint (cr);
        }
      cairo_surface_destroy (tile);
    }
  cairo_matrix_init_scale (&matrix, 1, 1 / keep_profile_get_aspect (profile));
  cairo_matrix_translate (&matrix, fmod ((double) view->x, period),
                          fmod ((double) view->y, period * keep_profile_get_aspect (profile)));
  cairo_pattern_set_matrix (pattern, &matrix);
  cairo_pattern_set_extend (pattern, CAIRO_EXTEND_REPEAT);
  cairo_destroy (cr);
  cairo_surface_destroy (surface);
  return pattern;
}

/* Shows how @region, which may be NULL, would look once it is painted. */
void
keep_tool_settings_preview_ink (KeepToolSettings *self,
                                KeepInkMode mode,
                                const KeepMarks *marks,
                                const KeepRegion *region)
{
  const KeepLayerInfo *info = keep_document_get_layer_info (self->document);
  cairo_pattern_t *pattern;
  KeepInk ink;

  if (region == NULL || info == NULL || info->type != KEEP_LAYER_TILES || info->shown.is_locked ||
      !info->shown.is_visible)
    return;
  ink = keep_tool_settings_get_ink (self, mode);
  if (mode == KEEP_INK_REVERT)
    pattern = cairo_pattern_create_rgba (1, 1, 1, 0.5);
  else if (mode == KEEP_INK_ERASE || ink.tiles[0] == KEEP_TILE_NONE)
    pattern = cairo_pattern_create_rgb (0.1, 0.1, 0.12);
  else
    pattern = make_pattern (keep_document_get_profile (self->document), &ink, &marks->view);
  keep_marks_fill_region (marks, region, pattern, PREVIEW_OPACITY);
  cairo_pattern_destroy (pattern);
  keep_marks_outline_region (marks, region, &keep_cursor_color);
}

static void
keep_tool_settings_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  KeepToolSettings *self = KEEP_TOOL_SETTINGS (object);

  if (id == PROP_TILE)
    g_value_set_int64 (value, self->tile);
  else if (id == PROP_TERRAIN_SET)
    g_value_set_string (value, g_quark_to_string (self->terrain_set));
  else if (id == PROP_INK)
    g_value_set_enum (value, (int) self->ink_mode);
  else if (id == PROP_SIZE)
    g_value_set_int (value, self->size);
  else
    g_value_set_boolean (value, id == PROP_ROUND ? self->is_round : self->is_random);
}

static void
keep_tool_settings_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  KeepToolSettings *self = KEEP_TOOL_SETTINGS (object);

  if (id == PROP_INK)
    self->ink_mode = g_value_get_enum (value);
  else if (id == PROP_SIZE)
    self->size = g_value_get_int (value);
  else if (id == PROP_ROUND)
    self->is_round = g_value_get_boolean (value);
  else
    self->is_random = g_value_get_boolean (value);
  if (self->is_random && self->terrain_set != 0)
    keep_tool_settings_set_terrain (self, 0, 0);
  if (self->is_random && self->mix.n_tiles == 0)
    keep_tool_settings_add_to_mix (self, self->tile);
}

static void
keep_tool_settings_finalize (GObject *object)
{
  KeepToolSettings *self = KEEP_TOOL_SETTINGS (object);

  g_object_unref (self->document);
  G_OBJECT_CLASS (keep_tool_settings_parent_class)->finalize (object);
}

static void
keep_tool_settings_class_init (KeepToolSettingsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = keep_tool_settings_finalize;
  G_OBJECT_CLASS (klass)->get_property = keep_tool_settings_get_property;
  G_OBJECT_CLASS (klass)->set_property = keep_tool_settings_set_property;
  properties[PROP_TILE] =
      g_param_spec_int64 ("tile", NULL, NULL, G_MININT32, G_MAXINT64, 0, G_PARAM_READABLE);
  properties[PROP_TERRAIN_SET] =
      g_param_spec_string ("terrain-set", NULL, NULL, NULL, G_PARAM_READABLE);
  properties[PROP_INK] =
      g_param_spec_enum ("ink", NULL, NULL, KEEP_TYPE_INK_MODE, KEEP_INK_PAINT, G_PARAM_READWRITE);
  properties[PROP_SIZE] =
      g_param_spec_int ("size", NULL, NULL, 1, KEEP_MAX_BRUSH_SIZE, 1, G_PARAM_READWRITE);
  properties[PROP_ROUND] = g_param_spec_boolean ("round", NULL, NULL, FALSE, G_PARAM_READWRITE);
  properties[PROP_RANDOM] = g_param_spec_boolean ("random", NULL, NULL, FALSE, G_PARAM_READWRITE);
  g_object_class_install_properties (G_OBJECT_CLASS (klass), N_PROPS, properties);
}

static void
keep_tool_settings_init (KeepToolSettings *self)
{
  self->size = 1;
}

KeepToolSettings *
keep_tool_settings_new (KeepDocument *document)
{
  KeepToolSettings *self = g_object_new (KEEP_TYPE_TOOL_SETTINGS, NULL);

  self->document = g_object_ref (document);
  g_signal_connect_object (document, "tile-added", G_CALLBACK (keep_tool_settings_set_tile), self,
                           G_CONNECT_SWAPPED);
  return self;
}
