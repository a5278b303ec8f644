#include "config.h"

#include "diff/keep-file-tally-private.h"
#include "diff/keep-record-identity-private.h"
#include "model/keep-room-private.h"
#include "profile/keep-profile-private.h"
#include "json/keep-json-private.h"

/* One kind of the layout, but in every room. */
static void
append_kind (GString *out, KeepJson kind, const char *rooms_at)
{
  g_autofree char *at = keep_json_dup_string (keep_json_member (kind, "at"));
  g_autoptr (GString) path = g_string_new (at);

  g_string_replace (path, KEEP_ROOM_PLACEHOLDER, rooms_at, 1);
  keep_json_append (out, "~{'at':%s,'where':{", path->str);
  for (KeepJsonIter iter = keep_json_iter (keep_json_member (kind, "where"));
       keep_json_iter_next (&iter);)
    if (!keep_json_is_string (iter.value, KEEP_ROOM_PLACEHOLDER))
      keep_json_append (out, "~%j:%j", iter.key, iter.value);
  g_string_append_c (out, '}');
  for (KeepJsonIter iter = keep_json_iter (kind); keep_json_iter_next (&iter);)
    if (!keep_json_is_string (iter.key, "at") && !keep_json_is_string (iter.key, "where"))
      keep_json_append (out, ",%j:%j", iter.key, iter.value);
  g_string_append_c (out, '}');
}

/* A profile that reads the records of all rooms, and no terrain. */
static KeepProfile *
dup_file_profile (KeepProfile *profile, GError **error)
{
  KeepJson kinds = keep_json_member (keep_json_wrap (profile->layout->text), "records");
  g_autoptr (GString) layout = g_string_new ("{\"records\":[");

  for (KeepJsonIter iter = keep_json_iter (kinds); keep_json_iter_next (&iter);)
    append_kind (layout, iter.value, profile->layout->rooms_at);
  g_string_append (layout, "]}");
  return keep_profile_new_with_layout (profile, layout->str, KEEP_LAYOUT_SAVED, error);
}

/* A name that stays the same when the record moves to another room. */
static char *
dup_record_name (const KeepRecord *record, KeepProfile *profile)
{
  const KeepKindLayout *kind = profile->layout->kinds->pdata[keep_record_get_kind (record)];
  guint64 digest = keep_record_digest_id (record, profile);

  if (digest == 0 && kind->step->is_in_bulk)
    digest = keep_record_digest_unplaced (record, profile);
  return g_strdup_printf ("%c%s/%" G_GINT64_MODIFIER "x", KEEP_ENTITY_MARK, kind->name, digest);
}

/* For a game's save, which is all in memory. */
GHashTable *
keep_tally_room (KeepSnapshot *snapshot, gboolean with_records)
{
  GHashTable *tally = keep_tally_new ();

  for (KeepKind kind = 0; kind < snapshot->n_kinds; kind++)
    {
      g_autoptr (GPtrArray) records = keep_snapshot_share_records (snapshot, kind, NULL);

      for (guint i = 0; i < records->len; i++)
        {
          g_autofree char *name =
              with_records ? dup_record_name (records->pdata[i], snapshot->profile) : NULL;

          if (name != NULL)
            keep_tally_add (tally, name, 1);
          keep_tally_add_record (tally, snapshot->profile, kind,
                                 keep_record_get_json (records->pdata[i]), 1);
        }
    }
  return tally;
}

GHashTable *
keep_tally_file (KeepSnapshot *snapshot,
                 gboolean with_records,
                 KeepProgress *progress,
                 GError **error)
{
  g_autoptr (KeepProfile) profile = dup_file_profile (snapshot->profile, error);
  g_autoptr (GBytes) text =
      profile != NULL ? keep_snapshot_dup_text (snapshot, progress, error) : NULL;
  g_autoptr (KeepRoom) file = NULL;

  if (text == NULL)
    return NULL;
  /* The text is sound, so this fails only for a file without any records. */
  file = keep_room_new_from_text (text, profile, NULL, NULL);
  return file != NULL ? keep_tally_room (file->snapshot, with_records) : keep_tally_new ();
}
