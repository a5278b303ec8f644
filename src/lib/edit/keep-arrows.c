/* The arrows that show a room's references and points. */

#include "config.h"

#include "edit/keep-arrows.h"
#include "edit/keep-edit-fields.h"
#include "edit/keep-id-index.h"

#define RECORDS_PER_REPORT 1024

typedef struct
{
  KeepSnapshot *snapshot;
  KeepIdIndex *ids;
  GArray *arrows;
  KeepHandle handle;
} Lister;

static gboolean
locate_target (Lister *self, const KeepTypedField *field, KeepJson value, KeepVector *point)
{
  g_autofree char *id = keep_json_dup_text (value);
  const KeepPartRef *ref = id != NULL ? keep_id_index_locate (self->ids, id, field->to) : NULL;
  KeepPart target;
  g_autoptr (KeepRecord) record =
      ref != NULL ? keep_part_ref_resolve (ref, self->snapshot, &target) : NULL;

  if (record == NULL || !target.is_placed || keep_part_is_hidden (&target))
    return FALSE;
  *point = keep_box_get_middle (keep_part_get_drawn_box (&target));
  return TRUE;
}

/* References fan out from the record, and points follow one another. */
static void
add_field (Lister *self, const KeepPart *part, const KeepTypedField *field)
{
  g_autoptr (GArray) values = keep_typed_field_list_values (field, part->json);
  KeepArrow arrow = { .handle = self->handle, .is_reference = field->type == KEEP_FIELD_REFERENCE };

  if (values->len > 0)
    arrow.from = keep_box_get_middle (keep_part_get_drawn_box (part));
  for (guint i = 0; i < values->len; i++)
    {
      KeepJson value = g_array_index (values, KeepJson, i);

      if (arrow.is_reference ? !locate_target (self, field, value, &arrow.to)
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
      part->is_placed && !keep_part_is_hidden (part)
          ? keep_profile_find_blueprint (part->profile, part->kind, part->json)
          : NULL;

  for (guint i = 0; blueprint != NULL && i < blueprint->fields->len; i++)
    {
      const KeepTypedField *field = blueprint->fields->pdata[i];

      if (field->type == KEEP_FIELD_REFERENCE || field->type == KEEP_FIELD_POINT)
        add_field (self, part, field);
    }
}

/* Each KeepArrow of the room. Where blueprints have fields, this reads every record. */
GArray *
keep_snapshot_list_arrows (KeepSnapshot *self, KeepProgress *progress, GError **error)
{
  KeepProfile *profile = keep_snapshot_get_profile (self);
  g_autoptr (GArray) arrows = g_array_new (FALSE, FALSE, sizeof (KeepArrow));
  g_autoptr (KeepIdIndex) ids = NULL;

  if (!keep_profile_has_typed_fields (profile))
    return g_steal_pointer (&arrows);
  ids = keep_id_index_new (self, progress, error);
  if (ids == NULL)
    return NULL;
  for (KeepKind kind = 0; kind < keep_profile_count_kinds (profile); kind++)
    {
      g_autoptr (GPtrArray) records = keep_snapshot_share_records (self, kind, error);

      if (records == NULL)
        return NULL;
      for (guint i = 0; i < records->len; i++)
        {
          Lister lister = { self, ids, arrows, keep_record_get_handle (records->pdata[i]) };

          if (i % RECORDS_PER_REPORT == 0 &&
              !keep_progress_report (progress, (double) i / records->len, error))
            return NULL;
          keep_record_foreach_part (records->pdata[i], profile, add_part, &lister);
        }
    }
  return g_steal_pointer (&arrows);
}
