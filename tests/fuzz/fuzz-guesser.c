/* Any bytes as a game's save: guessed, with every choice tried, and read by each layout. */

#include "config.h"

#include "fuzz.h"

/* Whatever is chosen, the layout must be one that a profile takes. */
static void
try_layout (KeepGuess *guess, GBytes *text)
{
  g_autofree char *layout = keep_guess_dup_layout (guess);
  g_autoptr (GError) error = NULL;
  g_autoptr (KeepProfile) profile =
      keep_profile_new_with_layout (get_profile (), layout, KEEP_LAYOUT_GUESSED, &error);
  g_autoptr (KeepRoom) room = NULL;

  g_strfreev (keep_guess_list_findings (guess));
  g_strfreev (keep_guess_list_doubts (guess));
  if (profile == NULL)
    g_error ("%s: %s", layout, error->message);
  room = keep_room_new_from_text (text, profile, NULL, NULL);
}

int
LLVMFuzzerTestOneInput (const guint8 *data, size_t size)
{
  g_autoptr (GBytes) text = g_bytes_new (data, size);
  g_autoptr (KeepGuess) guess = keep_guess_new (text, NULL, NULL);

  if (guess == NULL)
    return 0;
  try_layout (guess, text);
  for (KeepGuessChoice choice = 0; choice < KEEP_N_GUESS_CHOICES; choice++)
    {
      g_auto (GStrv) options = keep_guess_list_options (guess, choice);
      guint option = options[0] != NULL ? (size >> choice) % g_strv_length (options) : 0;

      if (option == keep_guess_get_option (guess, choice))
        continue;
      keep_guess_set_option (guess, choice, option);
      try_layout (guess, text);
    }
  return 0;
}
