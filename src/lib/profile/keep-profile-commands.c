/* The generators that a profile names as commands, and trusting them. */

#include "config.h"

#include "base/keep-error-private.h"
#include "base/keep-text.h"
#include "profile/keep-profile-private.h"
#include "terrain/keep-command-generator-private.h"

#define USUAL_TIMEOUT 5
#define MOST_WATCHED_FILES 64

static GStrv
read_words (KeepJson list)
{
  g_autoptr (GStrvBuilder) words = g_strv_builder_new ();

  for (KeepJsonIter iter = keep_json_iter (list); keep_json_iter_next (&iter);)
    {
      g_autofree char *word = keep_json_dup_text (iter.value);

      g_strv_builder_add (words, word != NULL ? word : "");
    }
  return g_strv_builder_end (words);
}

static KeepGenerator *
read_generator (KeepProfile *self, const KeepJsonIter *member)
{
  KeepJson view = keep_json_member (member->value, "view");
  g_autofree char *name = keep_json_dup_string (member->key);
  g_autofree char *stamp = keep_json_dup_string (keep_json_member (member->value, "stamp"));
  g_autofree char *floor = keep_json_dup_string (keep_json_member (member->value, "floor"));
  g_auto (GStrv) layers = read_words (keep_json_member (member->value, "layers"));
  KeepGeneratorInfo info = { name, stamp, KEEP_VIEW_UNKNOWN, floor,
                             .layers = (const char *const *) layers };
  KeepCommand command = {
    .argv = read_words (keep_json_member (member->value, "command")),
    .folder = g_strdup (self->trust->folder),
    .timeout = USUAL_TIMEOUT,
    .may_start = keep_trust_check,
    .user_data = g_atomic_rc_box_acquire (self->trust),
    .destroy = keep_trust_unref,
  };
  gboolean has_command = command.argv[0] != NULL;
  KeepGenerator *generator;

  if (view.text != NULL)
    info.viewpoint = keep_json_is_string (view, "side") ? KEEP_VIEW_SIDE : KEEP_VIEW_TOP;
  keep_read_size (keep_json_member (member->value, "size"), &info.width, &info.height);
  keep_json_get_double (keep_json_member (member->value, "timeout"), &command.timeout);
  command.timeout = CLAMP (command.timeout, 0.1, 60);

  generator = keep_command_generator_new (&info, command);
  if (!has_command)
    keep_generator_set_problem (generator, _ ("The profile gives this generator no command"));
  return generator;
}

void
keep_profile_load_commands (KeepProfile *self)
{
  KeepJson generators = keep_json_member (self->json, "generators");
  g_autoptr (GError) distrust = NULL;
  g_autoptr (GPtrArray) files = NULL;

  if (keep_json_get_kind (generators) != KEEP_JSON_OBJECT || keep_json_count (generators) == 0)
    return;
  self->trust = keep_trust_new (self->path, generators);
  self->needs_trust = !keep_trust_check (self->trust, &distrust);
  files = keep_trust_list_files (self->trust);
  for (guint i = 0; i < MIN (files->len, MOST_WATCHED_FILES); i++)
    g_free (keep_profile_resolve_file (self, files->pdata[i]));

  for (KeepJsonIter iter = keep_json_iter (generators); keep_json_iter_next (&iter);)
    {
      g_autoptr (KeepGenerator) generator = read_generator (self, &iter);

      if (distrust != NULL)
        keep_generator_set_problem (generator, distrust->message);
      keep_profile_add_generator (self, generator);
    }
}

/**
 * keep_profile_needs_trust:
 * @self: a profile
 *
 * Tells whether a generator waits for keep_profile_set_trusted().
 *
 * Returns: whether it has commands that were not trusted when it was loaded
 */
gboolean
keep_profile_needs_trust (KeepProfile *self)
{
  g_return_val_if_fail (KEEP_IS_PROFILE (self), FALSE);

  return self->needs_trust;
}

/**
 * keep_profile_list_commands:
 * @self: a profile
 *
 * Lists the programs that the profile's generators would run.
 *
 * Returns: (transfer full): each command in full, printable and quoted as for a shell
 */
GStrv
keep_profile_list_commands (KeepProfile *self)
{
  g_return_val_if_fail (KEEP_IS_PROFILE (self), NULL);

  g_autoptr (GStrvBuilder) lines = g_strv_builder_new ();

  for (KeepJsonIter iter = keep_json_iter (keep_json_member (self->json, "generators"));
       self->trust != NULL && keep_json_iter_next (&iter);)
    {
      g_auto (GStrv) words = read_words (keep_json_member (iter.value, "command"));
      g_autofree char *line = keep_text_dup_command ((const char *const *) words);

      g_strv_builder_add (lines, line);
    }
  return g_strv_builder_end (lines);
}

/**
 * keep_profile_set_trusted:
 * @self: a profile
 * @is_trusted: whether they may run
 *
 * Lets the profile's commands run as this user, or no longer. Call it only on the user's word,
 * after showing keep_profile_list_commands(). It counts from the next load.
 *
 * Returns: whether the choice was stored
 */
gboolean
keep_profile_set_trusted (KeepProfile *self, gboolean is_trusted, GError **error)
{
  g_return_val_if_fail (KEEP_IS_PROFILE (self), FALSE);

  if (self->trust == NULL)
    return keep_fail (error, KEEP_ERROR_PROFILE, _ ("The profile has no commands"));
  return is_trusted ? keep_trust_grant (self->trust, error)
                    : keep_trust_revoke (self->trust, error);
}
