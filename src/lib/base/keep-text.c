#include "config.h"

#include "base/keep-text.h"

static gboolean
is_printable (gunichar c)
{
  /* Overrides of the writing direction would reorder the text around them. */
  return !g_unichar_iscntrl (c) && !(c >= 0x2028 && c <= 0x202e) && !(c >= 0x2066 && c <= 0x2069);
}

/**
 * keep_text_dup_printable:
 * @text: any bytes, such as a name from a save
 * @most: how many characters to keep, or -1 for all
 *
 * Returns: (transfer full): one line of UTF-8 in which control characters are spelled
 *   out, so that it is safe in a terminal or a label
 */
char *
keep_text_dup_printable (const char *text, gssize most)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  GString *out = g_string_new (NULL);

  for (const char *at = valid; *at != '\0'; at = g_utf8_next_char (at))
    {
      gunichar c = g_utf8_get_char (at);

      if (most-- == 0)
        {
          g_string_append (out, "…");
          break;
        }
      if (is_printable (c))
        g_string_append_unichar (out, c);
      else
        g_string_append_printf (out, "\\u%04x", c);
    }
  return g_string_free (out, FALSE);
}

/**
 * keep_text_dup_number:
 * @number: a finite number
 *
 * Returns: (transfer full): @number as JSON, in any locale. Fifteen digits hide the
 *   noise of arithmetic, so that 36.6 plus 32 is 68.6.
 */
char *
keep_text_dup_number (double number)
{
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];

  return g_strdup (g_ascii_formatd (buffer, sizeof buffer, "%.15g", number == 0 ? 0 : number));
}

/* Only the quotes $'…' let a shell read bytes that are spelled out. */
static char *
quote (const char *word)
{
  g_autofree char *printable = keep_text_dup_printable (word, -1);
  g_autofree char *escaped = NULL;
  GString *quoted;

  if (g_str_equal (printable, word))
    return g_shell_quote (word);
  escaped = g_strescape (word, "\"");
  quoted = g_string_new (escaped);
  g_string_replace (quoted, "'", "\\047", 0);
  g_string_prepend (quoted, "$'");
  return g_string_free (g_string_append_c (quoted, '\''), FALSE);
}

/**
 * keep_text_dup_command:
 * @words: (array zero-terminated=1):
 *
 * Returns: (transfer full): a printable line that a shell reads as exactly these words
 */
char *
keep_text_dup_command (const char *const *words)
{
  GString *line = g_string_new (NULL);

  for (; *words != NULL; words++)
    {
      gboolean is_plain =
          **words != '\0' &&
          (*words)[strspn (*words, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_./=,:+")] == '\0';
      g_autofree char *word = is_plain ? g_strdup (*words) : quote (*words);

      g_string_append_printf (line, "%s%s", word, words[1] != NULL ? " " : "");
    }
  return g_string_free (line, FALSE);
}

/* Reads "#rgb", "#rrggbb" or "#rrggbbaa". */
gboolean
keep_color_parse (const char *value, guint32 *rgb)
{
  gsize n_digits = *value == '#' ? strspn (value + 1, "0123456789abcdefABCDEF") : 0;

  if ((n_digits != 3 && n_digits != 6 && n_digits != 8) || value[n_digits + 1] != '\0')
    return FALSE;
  *rgb = 0;
  for (gsize i = 0; i < 6; i++)
    *rgb = *rgb << 4 | g_ascii_xdigit_value (value[1 + (n_digits == 3 ? i / 2 : i)]);
  return TRUE;
}
