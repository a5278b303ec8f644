/* A stat's key is its pointer below `stats`, without the first slash: "survival/health". */

#include "config.h"

#include "dialogs/keep-prompt.h"
#include "game/keep-topics.h"

static GStrv
list (KeepSettingsPage *page)
{
  g_autoptr (GStrvBuilder) keys = g_strv_builder_new ();

  for (KeepJsonIter component = keep_json_iter (keep_settings_page_look_up (page, "/stats"));
       keep_json_iter_next (&component);)
    for (KeepJsonIter stat = keep_json_iter (component.value); keep_json_iter_next (&stat);)
      {
        g_autofree char *parent = keep_json_iter_dup_pointer (&component, "");
        g_autofree char *pointer =
            parent != NULL ? keep_json_iter_dup_pointer (&stat, parent) : NULL;

        if (pointer != NULL)
          g_strv_builder_add (keys, pointer + 1);
      }
  return g_strv_builder_end (keys);
}

static gboolean
on_names_given (gpointer page, const char *const *texts, gboolean is_on, GError **error)
{
  g_autoptr (KeepProfileEdit) edit = keep_settings_page_begin (page, _ ("Add a Stat"));
  g_autofree char *component = keep_dup_item_pointer ("stats", texts[0]);
  g_autofree char *pointer = keep_json_pointer_append (component, texts[1]);

  if (*texts[0] == '\0')
    return keep_prompt_refuse (error, _ ("It needs a name"));
  keep_profile_edit_add_named (edit, component, texts[1], "{\"min\":0,\"max\":100}");
  if (!keep_document_commit_profile_edit (keep_settings_page_get_document (page), edit, error))
    return FALSE;
  keep_settings_page_select (page, pointer + strlen ("/stats/"));
  return TRUE;
}

static void
add (KeepSettingsPage *page)
{
  keep_prompt_show (page,
                    &(KeepPrompt){ _ ("Add a Stat"),
                                   _ ("_Add"),
                                   _ ("Name them as records do, such as survival and health"),
                                   { _ ("Component"), _ ("Stat") } },
                    on_names_given);
}

/* A component goes with its last stat. */
static void
remove_stat (KeepSettingsPage *page, const char *key)
{
  g_autoptr (KeepProfileEdit) edit = keep_settings_page_begin (page, _ ("Remove the Stat"));
  g_autofree char *pointer = g_strconcat ("/stats/", key, NULL);

  keep_profile_edit_remove (edit, pointer);
  *strrchr (pointer, '/') = '\0';
  if (keep_json_count (keep_json_lookup (keep_profile_edit_get_json (edit), pointer)) == 0)
    keep_profile_edit_remove (edit, pointer);
  keep_settings_page_commit (page, edit);
}

static void
fill (KeepSettingsPage *page, KeepSettingsForm *form, const char *key)
{
  g_autofree char *at = g_strconcat ("/stats/", key, NULL);

  keep_settings_form_add_group (
      form, key,
      _ ("The inspector shows a slider over this range, and a value outside it is a problem."));
  keep_settings_form_add_entry (form, KEEP_TYPED_NUMBER, &(KeepSetting){ _ ("Least"), at, "/min" });
  keep_settings_form_add_entry (form, KEEP_TYPED_NUMBER, &(KeepSetting){ _ ("Most"), at, "/max" });
}

const KeepTopic keep_stats_topic = {
  "stats",
  N_ ("Stats"),
  fill,
  add,
  N_ ("Add a Stat"),
  N_ ("Remove the Stat"),
  N_ ("A stat is a number in a record that has a range, such as a player’s health."),
  list,
  .remove = remove_stat,
};
