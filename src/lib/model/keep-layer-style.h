#pragma once

#include "model/keep-figure.h"

#define KEEP_NO_TINT 0xffffffff

typedef enum
{
  KEEP_LAYER_TILES,
  KEEP_LAYER_GROUP,
  KEEP_LAYER_IMAGE,
  KEEP_LAYER_OBJECTS,
  KEEP_N_LAYER_TYPES
} KeepLayerType;

typedef enum
{
  KEEP_BLEND_NORMAL,
  KEEP_BLEND_ADD,
  KEEP_BLEND_MULTIPLY,
  KEEP_BLEND_SCREEN,
  KEEP_BLEND_OVERLAY,
  KEEP_BLEND_DARKEN,
  KEEP_BLEND_LIGHTEN,
  KEEP_BLEND_COLOR_DODGE,
  KEEP_BLEND_COLOR_BURN,
  KEEP_BLEND_HARD_LIGHT,
  KEEP_BLEND_SOFT_LIGHT,
  KEEP_BLEND_DIFFERENCE,
  KEEP_BLEND_EXCLUSION,
  KEEP_N_BLENDS
} KeepBlend;

/* How a layer is drawn. */
typedef struct
{
  double opacity;
  gboolean is_visible;
  gboolean is_locked;
  guint32 tint;      /* ARGB, not premultiplied */
  KeepVector offset; /* in the game's pixels */
  KeepVector parallax;
  KeepBlend blend;
} KeepLayerStyle;

/* The room's member `tilekeep`. */
typedef struct
{
  guint32 background; /* ARGB, not premultiplied; 0 for none */
  gboolean has_render_order;
  gboolean goes_left;
  gboolean goes_up;
  KeepVector parallax_origin; /* in the game's pixels */
} KeepRoomLook;

/* As files spell them, up to a NULL. */
extern const char *const keep_layer_type_names[KEEP_N_LAYER_TYPES + 1];
extern const char *const keep_blend_names[KEEP_N_BLENDS + 1];

KeepLayerType keep_layer_entry_get_type (KeepJson entry);
KeepLayerStyle keep_layer_style_read (KeepJson entry);
KeepLayerStyle keep_layer_style_inherit (KeepLayerStyle own, const KeepLayerStyle *group);
gboolean keep_layer_style_looks_alike (const KeepLayerStyle *a, const KeepLayerStyle *b);
gboolean
keep_layer_member_validate (KeepLayerType type, const char *name, KeepJson value, GError **error);

KeepRoomLook keep_room_look_read (KeepJson header);
gboolean keep_room_look_equal (const KeepRoomLook *a, const KeepRoomLook *b);
const KeepTypedField *keep_room_look_list_fields (void);

static inline gboolean
keep_layer_style_has_parallax (const KeepLayerStyle *self)
{
  return self->parallax.x != 1 || self->parallax.y != 1;
}
