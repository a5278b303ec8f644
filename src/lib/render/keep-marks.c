/* How each record appears, and which one is under the pointer. Drawing and picking
 * both ask here, so that what you click is what you see. */

#include "config.h"

#include <math.h>

#include "model/keep-record-private.h"
#include "model/keep-snapshot-private.h"
#include "render/keep-render-private.h"

/* In the interface's pixels. */
#define LEAST_SCALE_FOR_SPRITES 6
#define DOT_SIZE 5
#define LEAST_MARKER_SIZE 10
#define PICK_SLACK 3

gboolean
keep_view_shows_only_dots (const KeepView *view)
{
  return view->scale < LEAST_SCALE_FOR_SPRITES * view->density;
}

/* A higher layer is drawn over a lower one. */
int
keep_kind_get_layer (KeepKind kind)
{
  static const int layers[KEEP_N_KINDS] = {
    [KEEP_KIND_STRUCTURES] = 1, [KEEP_KIND_RESOURCES] = 2, [KEEP_KIND_CONTAINERS] = 3,
    [KEEP_KIND_AREAS] = 4,      [KEEP_KIND_ENTITIES] = 5,  [KEEP_KIND_PLAYERS] = 6,
  };

  return layers[kind];
}

static int
compare_layers (gconstpointer a, gconstpointer b)
{
  int difference = keep_kind_get_layer (keep_record_get_kind (((const KeepPlaced *) a)->record)) -
                   keep_kind_get_layer (keep_record_get_kind (((const KeepPlaced *) b)->record));

  return difference != 0 ? difference : keep_record_compare (a, b);
}

/* The KeepPlaced that can show in @view, from the bottom up. @clusters, which may be NULL, gets
 * those that stand for the others. */
GArray *
keep_find_drawn_records (KeepSnapshot *snapshot,
                         const KeepView *view,
                         GArray *clusters,
                         GError **error)
{
  KeepRect reach = keep_view_get_reach (view, keep_snapshot_get_profile (snapshot));
  /* From afar, records would cover the very edits that are being looked for. */
  gboolean makes_way = (view->flags & KEEP_SHOW_EDITS) != 0 && keep_view_shows_only_dots (view);
  g_autoptr (GArray) spots =
      keep_snapshot_find_spots (snapshot, makes_way ? 0 : KEEP_DRAWN_KINDS, reach, error);
  GArray *found;

  if (spots == NULL)
    return NULL;
  keep_gather_clusters (spots, view, reach, clusters);
  found = keep_snapshot_read_spots (snapshot, spots, error);
  if (found != NULL)
    g_array_sort (found, compare_layers);
  return found;
}

static const KeepSprite *
find_sprite (const KeepPart *part, KeepProfile *profile)
{
  static const char *const pointers[] = { "/sprite/shape", "/sprite", "/type" };
  const KeepSprite *sprite = NULL;

  for (gsize i = 0; sprite == NULL && i < G_N_ELEMENTS (pointers); i++)
    {
      g_autofree char *name = keep_json_dup_text (keep_json_lookup (part->json, pointers[i]));

      /* A plugin's "cooking.campfire" is a campfire, unless the profile has it by its full name. */
      sprite = keep_profile_find_sprite (profile, name);
      if (sprite == NULL && name != NULL && strchr (name, '.') != NULL)
        sprite = keep_profile_find_sprite (profile, strrchr (name, '.') + 1);
    }
  for (KeepJsonIter iter = keep_json_iter (part->json);
       sprite == NULL && part->kind == KEEP_KIND_ENTITIES && keep_json_iter_next (&iter);)
    {
      g_autofree char *component = keep_json_dup_string (iter.key);

      sprite = keep_profile_find_sprite (profile, component);
    }
  return sprite == NULL && part->kind == KEEP_KIND_PLAYERS
             ? keep_profile_find_sprite (profile, "player")
             : sprite;
}

static KeepBox
centre_box (const KeepPart *part, double size)
{
  return (KeepBox){ part->x - size / 2, part->y - size / 2, size, size };
}

KeepMark
keep_mark_new (const KeepPart *part, KeepProfile *profile, const KeepView *view)
{
  double pixel = view->density / view->scale;
  const KeepSprite *sprite;

  if (part->width > 0)
    return (KeepMark){ KEEP_MARK_OUTLINE, NULL, { part->x, part->y, part->width, part->height } };
  if (keep_view_shows_only_dots (view))
    return (KeepMark){ part->is_child ? KEEP_MARK_NONE : KEEP_MARK_DOT, NULL,
                       centre_box (part, DOT_SIZE * pixel) };

  sprite = find_sprite (part, profile);
  if (sprite == NULL)
    return (KeepMark){ KEEP_MARK_MARKER, NULL,
                       centre_box (part, fmax (0.5, LEAST_MARKER_SIZE * pixel)) };
  return (
      KeepMark){ KEEP_MARK_SPRITE,
                 sprite,
                 { part->x + sprite->left, part->y + sprite->top, sprite->width, sprite->height } };
}

/**
 * keep_part_get_box:
 *
 * Returns: where a placed part is drawn at the scale of @view
 */
KeepBox
keep_part_get_box (const KeepPart *self, KeepProfile *profile, const KeepView *view)
{
  return keep_mark_new (self, profile, view).box;
}

typedef struct
{
  KeepProfile *profile;
  const KeepView *view;
  double x;
  double y;
  KeepHandle current;
  KeepHandle found;
  char *part;
} Pick;

static gboolean
is_within (const Pick *pick, KeepBox box, double margin)
{
  return pick->x >= box.x - margin && pick->x < box.x + box.width + margin &&
         pick->y >= box.y - margin && pick->y < box.y + box.height + margin;
}

static void
try_part (const KeepPart *part, gpointer user_data)
{
  Pick *pick = user_data;
  double slack = PICK_SLACK * pick->view->density / pick->view->scale;
  KeepMark mark = keep_mark_new (part, pick->profile, pick->view);

  /* An area is picked by its edge, so that it does not hide what lies in it. */
  if (!part->is_placed || !is_within (pick, mark.box, slack) ||
      (mark.style == KEEP_MARK_OUTLINE && is_within (pick, mark.box, -2 * slack)))
    return;

  g_free (pick->part);
  pick->part = g_strdup (part->pointer);
  pick->found = pick->current;
  /* A child is picked as the thing that it belongs to. */
  if (part->is_child)
    *strstr (pick->part, "/children") = '\0';
}

/**
 * keep_pick:
 * @view: gives the scale
 * @x: a point, in tiles
 * @y: likewise
 * @part: (out) (transfer full) (nullable): "" for the record itself, or the pointer to an
 *   area's resident
 *
 * Returns: the topmost record drawn at that point, or 0
 */
KeepHandle
keep_pick (KeepSnapshot *snapshot, const KeepView *view, double x, double y, char **part)
{
  KeepView spot = { view->scale,  llround (x * view->scale), llround (y * view->scale), 1, 1,
                    view->density };
  g_autoptr (GArray) records = keep_find_drawn_records (snapshot, &spot, NULL, NULL);
  Pick pick = { keep_snapshot_get_profile (snapshot), view, x, y };

  for (guint i = 0; records != NULL && i < records->len; i++)
    {
      const KeepRecord *record = g_array_index (records, KeepPlaced, i).record;

      pick.current = keep_record_get_handle (record);
      keep_record_foreach_part (record, pick.profile, try_part, &pick);
    }
  *part = pick.part;
  return pick.found;
}
