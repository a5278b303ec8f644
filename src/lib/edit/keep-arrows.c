/* The arrows that show a room's references and points. */

#include "config.h"

#include "edit/keep-arrows.h"
#include "edit/keep-edit-fields.h"
#include "edit/keep-id-index.h"
#include "model/keep-layers.h"

#define RECORDS_PER_REPORT 1024

typedef struct
{
  KeepSnapshot *snapshot;
  KeepProgress *progress;
  KeepIdIndex *ids; /* NULL until a reference is met */
  GError *error;
  GArray *arrows;
  KeepHandle handle;
} Lister;

/* FALSE if the part is not drawn. */
static gboolean
find_layer (Lister *self, const KeepPart *part, KeepLayer *layer)
{
  const KeepLayerInfo *info = keep_snapshot_find_parts_layer (self->snapshot, part);

  *layer = info != NULL ? info->layer : KEEP_MAIN_LAYER;
  return !keep_part_is_hidden (part) && (info == NULL || info->shown.is_visible);
}

static gboolean
locate_target (Lister *self, const KeepTypedField *field, KeepJson value, KeepArrow *arrow)
{
  g_autofree char *id = keep_json_dup_text (value);
  g_autoptr (KeepRecord) record = NULL;
  const KeepPartRef *ref;
  KeepPart target;

  if (self->ids == NULL && self->error == NULL)
    self->ids = keep_id_index_new (self->snapshot, self->progress, &self->error);
  ref = id != NULL && self->ids != NULL ? keep_id_index_locate (self->ids, id, field->to) : NULL;
  record = ref != NULL ? keep_part_ref_resolve (ref, self->snapshot, &target) : NULL;
  if (record == NULL || !target.is_placed || !find_layer (self, &target, &arrow->layers[1]))
    return FALSE;
  arrow->to = keep_box_get_middle (keep_part_get_drawn_box (&target));
  return TRUE;
}

/* References fan out from the record's picture. Points follow one another from its position. */
static void
add_field (Lister *self, const KeepPart *part, const KeepTypedField *field)
{
  g_autoptr (GArray) values = keep_typed_field_list_values (field, part->json);
  KeepArrow arrow = { .handle = self->handle, .is_reference = field->type == KEEP_FIELD_REFERENCE };

  if (values->len == 0 || !find_layer (self, part, &arrow.layers[0]))
    return;
  arrow.layers[1] = arrow.layers[0];
  arrow.from = arrow.is_reference ? keep_box_get_middle (keep_part_get_drawn_box (part))
                                  : (KeepVector){ part->x, part->y };
  for (guint i = 0; i < values->len; i++)
    {
      KeepJson value = g_array_index (values, KeepJson, i);

      if (arrow.is_reference ? !locate_target (self, field, value, &arrow)
                             : !keep_part_locate_point (part, field, value, &arrow.to))
        continue;
      g_array_append_val (self->arrows, arrow);
      if (!arrow.is_reference)
        arrow.from = arrow.to;
    }
}

static void
add_part (const KeepPart *part, gpointer self)
{
  const KeepBlueprint *blueprint =
      part->is_placed ? keep_profile_find_typed_blueprint (part->profile, part->kind, part->json)
                      : NULL;

  for (guint i = 0; blueprint != NULL && i < blueprint->fields->len; i++)
    {
      const KeepTypedField *field = blueprint->fields->pdata[i];

      if (field->type == KEEP_FIELD_REFERENCE || field->type == KEEP_FIELD_POINT)
        add_field (self, part, field);
    }
}

static void
add_kind (Lister *self, KeepKind kind)
{
  KeepProfile *profile = keep_snapshot_get_profile (self->snapshot);
  g_autoptr (GPtrArray) records = keep_snapshot_share_records (self->snapshot, kind, &self->error);

  for (guint i = 0; self->error == NULL && i < records->len; i++)
    {
      self->handle = keep_record_get_handle (records->pdata[i]);
      if (i % RECORDS_PER_REPORT == 0 &&
          !keep_progress_report (self->progress, (double) i / records->len, &self->error))
        return;
      if (keep_profile_may_find_fields (profile, keep_record_get_json (records->pdata[i])))
        keep_record_foreach_part (records->pdata[i], profile, add_part, self);
    }
}

/* Each KeepArrow of the room. Where blueprints have fields, this reads every record. */
GArray *
keep_snapshot_list_arrows (KeepSnapshot *self, KeepProgress *progress, GError **error)
{
  KeepProfile *profile = keep_snapshot_get_profile (self);
  g_autoptr (GArray) arrows = g_array_new (FALSE, FALSE, sizeof (KeepArrow));
  Lister lister = { self, progress, .arrows = arrows };

  for (KeepKind kind = 0; keep_profile_has_typed_fields (profile) && lister.error == NULL &&
                          kind < keep_profile_count_kinds (profile);
       kind++)
    add_kind (&lister, kind);
  g_clear_pointer (&lister.ids, keep_id_index_unref);
  if (lister.error == NULL)
    return g_steal_pointer (&arrows);
  g_propagate_error (error, lister.error);
  return NULL;
}
