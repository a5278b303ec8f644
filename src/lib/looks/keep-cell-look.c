#include "config.h"

#include "looks/keep-cell-look-private.h"

static guint
pack_placement (const KeepPlacedPicture *part)
{
  return (part->dx + 1) << 5 | (part->dy + 1) << 3 | part->flip_x << 2 | part->flip_y << 1 |
         part->flip_diagonal;
}

guint
keep_cell_look_hash (const KeepCellLook *self)
{
  guint hash = 0;

  for (const KeepPlacedPicture *part = self->parts; part < self->parts + self->n_parts; part++)
    hash = hash * 8191 + g_direct_hash (part->picture) + (guint) part->tile + pack_placement (part);
  return hash;
}

gboolean
keep_cell_look_equal (const KeepCellLook *a, const KeepCellLook *b)
{
  if (a->n_parts != b->n_parts)
    return FALSE;
  for (guint i = 0; i < a->n_parts; i++)
    if (a->parts[i].picture != b->parts[i].picture || a->parts[i].tile != b->parts[i].tile ||
        pack_placement (&a->parts[i]) != pack_placement (&b->parts[i]))
      return FALSE;
  return TRUE;
}
