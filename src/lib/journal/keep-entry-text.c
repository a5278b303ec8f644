#include "config.h"

#include <glib/gi18n-lib.h>

#include "base/keep-secrets.h"
#include "base/keep-text.h"
#include "base/keep-wording.h"
#include "diff/keep-diff-fields-private.h"
#include "diff/keep-diff-text-private.h"
#include "journal/keep-entry-text-private.h"
#include "journal/keep-journal-time.h"
#include "json/keep-json-private.h"

#define MOST_NAME_CHARACTERS 256
#define MOST_SHOWN_STEPS 4

static char *
dup_shown (const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  g_autofree char *masked = keep_text_dup_masked (valid, -1);

  return keep_text_dup_printable (masked, MOST_NAME_CHARACTERS);
}

char *
keep_author_dup_shown (const char *name)
{
  return dup_shown (name);
}

/* NULL for an ordinary edit. */
const char *
keep_operation_get_title (KeepOperation operation)
{
  return operation == KEEP_OPERATION_ROLLBACK    ? C_ ("operation", "rollback")
         : operation == KEEP_OPERATION_RESTORE   ? C_ ("operation", "restore")
         : operation == KEEP_OPERATION_MIGRATION ? C_ ("operation", "migration")
                                                 : NULL;
}

/* As JSON, or NULL if that side is absent. A step may lead into a secret, and not only to one. */
char *
keep_patch_step_dup_shown (const KeepPatchStep *self, KeepSide side)
{
  KeepJson value = self->sides[side];

  for (const char *name = self->pointer; value.text != NULL && *name != '\0';)
    {
      gsize length = strcspn (++name, "/");

      if (keep_is_secret_field (name, length, value.text, value.length))
        return keep_json_quote (KEEP_MASK);
      name += length;
    }
  return keep_json_get_kind (value) <= KEEP_JSON_NUMBER
             ? g_strndup (value.text, value.length)
             : keep_dup_shown_value (self->pointer, value);
}

/* As JSON. */
char *
keep_tile_dup_shown (KeepTile tile)
{
  if (keep_tile_is_text (tile))
    return keep_dup_shown_value ("", keep_tile_get_text_json (tile));
  return tile == KEEP_TILE_NONE ? g_strdup ("null") : g_strdup_printf ("%" G_GINT64_FORMAT, tile);
}

char *
keep_dup_cells_title (KeepLayer layer, KeepRect cells)
{
  KeepPlaceText first = keep_word_cell (cells.x, cells.y);
  g_autofree char *place =
      cells.width > 1 || cells.height > 1
          ? g_strdup_printf (
                _ ("Tiles %s to %s"), first.text,
                keep_word_cell (cells.x + cells.width - 1, cells.y + cells.height - 1).text)
          : g_strdup_printf (_ ("Tile %s"), first.text);
  g_autofree char *subject =
      layer != KEEP_MAIN_LAYER ? keep_dup_layer_subject (layer, place) : NULL;

  return subject != NULL ? keep_text_dup_redacted (subject) : g_steal_pointer (&place);
}

static char *
dup_tile_title (KeepTile tile)
{
  g_autofree char *json = tile != KEEP_TILE_NONE ? keep_tile_dup_shown (tile) : NULL;

  return json != NULL ? keep_dup_short_value (json) : g_strdup (_ ("no edit"));
}

static char *
describe_cells (const KeepJournalEntry *self)
{
  g_autofree char *title = keep_dup_cells_title (self->layer, keep_journal_entry_get_cells (self));
  g_autofree char *before = dup_tile_title (self->tiles[KEEP_BEFORE]);
  g_autofree char *after = dup_tile_title (self->tiles[KEEP_AFTER]);

  return g_strconcat (title, ": ", before, " → ", after, NULL);
}

static char *
describe_gap (const KeepJournalEntry *self)
{
  g_autofree char *since = keep_journal_time_format (self->gap.since);
  g_autofree char *until = keep_journal_time_format (self->at);

  if (self->gap.since == 0)
    return g_strdup_printf (_ ("The journal has a gap before %s, where it is damaged"), until);
  return g_strdup_printf (self->gap.is_damage
                              ? _ ("The journal has a gap from %s to %s, where it is damaged")
                              : _ ("The journal has a gap from %s to %s, when the room was changed "
                                   "without it"),
                          since, until);
}

/* Such as: Container “chest” (c-12). */
char *
keep_journal_details_dup_title (const KeepJournalDetails *self, KeepProfile *profile)
{
  g_autofree char *id = keep_json_dup_text (keep_journal_details_get_last (self)->id);
  g_autofree char *named = NULL;
  g_autofree char *title = NULL;
  const char *name = *self->label != '\0' ? self->label : id;
  const char *noun = self->kind;
  KeepKind kind;

  if (*self->kind == '\0')
    return g_strdup (_ ("Room"));
  if (keep_profile_find_kind (profile, self->kind, &kind))
    noun = keep_profile_get_kind_noun (profile, kind);
  named = name != NULL ? g_strdup_printf (_ ("%s “%s”"), noun, name) : g_strdup (noun);
  if (id != NULL && !g_str_equal (id, name))
    title = g_strdup_printf ("%s (%s)", named, id);
  return dup_shown (title != NULL ? title : named);
}

static void
append_step (GString *out, const KeepPatchStep *step)
{
  g_autofree char *field = keep_dup_field_text (step->pointer);
  g_autofree char *shown = dup_shown (field);

  g_string_append (out, shown);
  for (KeepSide side = KEEP_BEFORE; side <= KEEP_AFTER; side++)
    {
      g_autofree char *json = keep_patch_step_dup_shown (step, side);
      g_autofree char *value = keep_dup_short_value (json);

      g_string_append (g_string_append (out, side == KEEP_BEFORE ? " " : " → "), value);
    }
}

static void
append_steps (GString *out, const KeepJournalDetails *details)
{
  guint n = 0;

  for (guint i = 0; i < details->steps->len; i++)
    {
      const KeepPatchStep *step = &g_array_index (details->steps, KeepPatchStep, i);

      if (!keep_journal_details_hide_step (details, step) && n++ < MOST_SHOWN_STEPS)
        append_step (g_string_append (out, n > 1 ? "; " : ""), step);
    }
  if (n > MOST_SHOWN_STEPS)
    g_string_append_printf (
        g_string_append (out, "; "),
        g_dngettext (GETTEXT_PACKAGE, "%u more field", "%u more fields", n - MOST_SHOWN_STEPS),
        n - MOST_SHOWN_STEPS);
}

static void
append_gains (GString *out, const GArray *gains)
{
  for (guint i = 0; i < gains->len; i++)
    {
      const KeepJournalGain *gain = &g_array_index (gains, KeepJournalGain, i);
      g_autofree char *goods = keep_dup_goods_title (gain->item, ABS (gain->count));

      g_string_append_printf (out, "%s%s%s", gain->count > 0 ? "+" : "−", goods,
                              i + 1 < gains->len ? ", " : "; ");
    }
}

char *
keep_journal_entry_describe (const KeepJournalEntry *self,
                             const KeepJournalDetails *details,
                             KeepProfile *profile)
{
  g_autofree char *title = NULL;
  KeepRect cells;
  GString *out;

  if (details == NULL)
    return self->type == KEEP_JOURNAL_GAP ? describe_gap (self) : describe_cells (self);
  title = keep_journal_details_dup_title (details, profile);
  cells = keep_journal_details_get_last (details)->cells;
  out = g_string_new (NULL);
  if (keep_rect_is_empty (cells))
    g_string_append (out, title);
  else
    /* Translators: a record, and its cell. */
    g_string_append_printf (out, _ ("%s at %s"), title, keep_word_cell (cells.x, cells.y).text);
  append_gains (g_string_append (out, ": "), details->gains);
  if (details->sides[KEEP_BEFORE].exists == details->sides[KEEP_AFTER].exists)
    append_steps (out, details);
  else
    g_string_append (out, details->sides[KEEP_AFTER].exists ? C_ ("record", "added")
                                                            : C_ ("record", "removed"));
  return g_string_free (out, FALSE);
}
