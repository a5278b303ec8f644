/* An entry's details as bytes: the cells of each side, the kind, the label, how each side is known,
 * the gains, and the steps. */

#include "config.h"

#include "profile/keep-layout.h"
#include "storage/journal/keep-journal-entry-private.h"
#include "storage/keep-pack-private.h"
#include "json/keep-json-private.h"

/* Journals store these numbers. */
typedef enum
{
  SIDE_ABSENT,
  SIDE_HAS_ID,
  SIDE_HAS_DIGEST,
} SideForm;

/* How the journal knows a record, which may be NULL. Its cells are left empty. */
KeepJournalRecord
keep_journal_identify (const KeepRecord *record, KeepProfile *profile)
{
  KeepJson json = record != NULL ? keep_record_get_json (record) : KEEP_JSON_NONE;
  KeepJson id = record != NULL ? keep_profile_find_field (profile, keep_record_get_kind (record),
                                                          json, KEEP_ROLE_ID)
                               : KEEP_JSON_NONE;

  if (keep_json_get_kind (id) == KEEP_JSON_NUMBER || keep_json_get_kind (id) == KEEP_JSON_STRING)
    return (KeepJournalRecord){ TRUE, id };
  return (KeepJournalRecord){ record != NULL, .digest = (guint32) keep_json_digest (json, NULL) };
}

static void
pack_json (GByteArray *out, KeepJson json)
{
  keep_pack_number (out, json.length);
  g_byte_array_append (out, (const guint8 *) json.text, json.length);
}

static void
pack_side (GByteArray *out, const KeepJournalRecord *side)
{
  SideForm form = side->id.text != NULL ? SIDE_HAS_ID : SIDE_HAS_DIGEST;

  keep_pack_number (out, side->exists ? form : SIDE_ABSENT);
  if (side->exists && form == SIDE_HAS_ID)
    pack_json (out, side->id);
  else if (side->exists)
    keep_pack_number (out, side->digest);
}

void
keep_journal_details_write (const KeepJournalDetails *self, GByteArray *out)
{
  for (KeepSide side = KEEP_BEFORE; side <= KEEP_AFTER; side++)
    keep_pack_rect (out, self->sides[side].cells);
  keep_pack_text (out, self->kind);
  keep_pack_text (out, self->label);
  for (KeepSide side = KEEP_BEFORE; side <= KEEP_AFTER; side++)
    pack_side (out, &self->sides[side]);
  keep_pack_number (out, self->gains != NULL ? self->gains->len : 0);
  for (guint i = 0; self->gains != NULL && i < self->gains->len; i++)
    {
      const KeepJournalGain *gain = &g_array_index (self->gains, KeepJournalGain, i);
      char count[G_ASCII_DTOSTR_BUF_SIZE];

      keep_pack_text (out, gain->item);
      keep_pack_text (out, g_ascii_dtostr (count, sizeof count, gain->count));
    }
  for (guint i = 0; i < self->steps->len; i++)
    {
      const KeepPatchStep *step = &g_array_index (self->steps, KeepPatchStep, i);

      keep_pack_text (out, step->pointer);
      pack_json (out, step->sides[KEEP_BEFORE]);
      pack_json (out, step->sides[KEEP_AFTER]);
      keep_pack_number (out, step->position);
    }
}

static KeepJson
unpack_json (KeepUnpacker *in)
{
  gsize length = keep_unpack_number (in, G_MAXUINT32);
  const char *text = (const char *) keep_unpack_bytes (in, length);
  KeepJson json = KEEP_JSON_NONE;

  in->has_failed |= text != NULL && !keep_json_parse (text, (gssize) length, &json, NULL);
  return in->has_failed ? KEEP_JSON_NONE : json;
}

static void
unpack_side (KeepUnpacker *in, KeepJournalRecord *side)
{
  SideForm form = keep_unpack_number (in, SIDE_HAS_DIGEST);

  side->exists = form != SIDE_ABSENT;
  side->id = form == SIDE_HAS_ID ? unpack_json (in) : KEEP_JSON_NONE;
  side->digest = form == SIDE_HAS_DIGEST ? keep_unpack_number (in, G_MAXUINT32) : 0;
}

static GArray *
reuse (GArray *array, guint element_size)
{
  return array != NULL ? g_array_set_size (array, 0) : g_array_new (FALSE, FALSE, element_size);
}

/* For an entry of a record or of the header. @self is zeroed, or was read before. Returns FALSE if
 * the entry is damaged. */
gboolean
keep_journal_details_read (KeepJournalDetails *self, const KeepJournalEntry *entry)
{
  KeepUnpacker in = { entry->details.data, entry->details.length };

  self->gains = reuse (self->gains, sizeof (KeepJournalGain));
  self->steps = reuse (self->steps, sizeof (KeepPatchStep));
  for (KeepSide side = KEEP_BEFORE; side <= KEEP_AFTER; side++)
    self->sides[side].cells = keep_unpack_rect (&in);
  self->kind = keep_unpack_text (&in);
  self->label = keep_unpack_text (&in);
  for (KeepSide side = KEEP_BEFORE; side <= KEEP_AFTER; side++)
    unpack_side (&in, &self->sides[side]);
  for (guint64 n_left = keep_unpack_number (&in, in.left); n_left > 0 && !in.has_failed; n_left--)
    {
      KeepJournalGain gain = { keep_unpack_text (&in) };

      gain.count = g_ascii_strtod (keep_unpack_text (&in), NULL);
      g_array_append_val (self->gains, gain);
    }
  while (in.left > 0 && !in.has_failed)
    {
      KeepPatchStep step = { keep_unpack_text (&in) };

      step.sides[KEEP_BEFORE] = unpack_json (&in);
      step.sides[KEEP_AFTER] = unpack_json (&in);
      step.position = keep_unpack_number (&in, G_MAXUINT);
      in.has_failed |= *step.pointer != '\0' && *step.pointer != '/';
      g_array_append_val (self->steps, step);
    }
  return keep_unpacker_is_done (&in);
}

void
keep_journal_details_clear (KeepJournalDetails *self)
{
  g_clear_pointer (&self->gains, g_array_unref);
  g_clear_pointer (&self->steps, g_array_unref);
}

/* Sets the entry's cells from its details. Returns FALSE if those are damaged. */
gboolean
keep_journal_entry_locate (KeepJournalEntry *self)
{
  KeepUnpacker in = { self->details.data, self->details.length };
  KeepRect before = keep_unpack_rect (&in);
  KeepRect cells = keep_rect_union (before, keep_unpack_rect (&in));

  self->x = (gint32) cells.x;
  self->y = (gint32) cells.y;
  self->width = cells.width;
  self->height = cells.height;
  return !in.has_failed;
}

/* Whether it changed one of @cells, or a record that lay in them before or after. */
gboolean
keep_journal_entry_meets (const KeepJournalEntry *self, KeepRect cells)
{
  KeepUnpacker in;
  KeepRect before;

  if (!keep_rect_overlaps (keep_journal_entry_get_cells (self), cells))
    return FALSE;
  if (self->type == KEEP_JOURNAL_CELLS)
    return TRUE;
  in = (KeepUnpacker){ self->details.data, self->details.length };
  before = keep_unpack_rect (&in);
  return keep_rect_overlaps (before, cells) || keep_rect_overlaps (keep_unpack_rect (&in), cells);
}

/* Whether a step in the header is one that nobody asked for: what a save notes of itself, or the
 * empty list that a first tile or record needs. */
gboolean
keep_patch_step_is_bookkeeping (const KeepPatchStep *self)
{
  return g_str_equal (self->pointer, "/saved") || g_str_has_prefix (self->pointer, "/saved/") ||
         (g_str_equal (self->pointer, "/v") && self->sides[KEEP_BEFORE].text == NULL) ||
         (keep_json_get_kind (self->sides[KEEP_BEFORE]) <= KEEP_JSON_NULL &&
          keep_json_same_text (self->sides[KEEP_AFTER], keep_json_wrap ("[]")) &&
          keep_json_pointer_depth (self->pointer) == 1);
}
