#include "config.h"

#include "guess/keep-words-private.h"

typedef struct
{
  const char *text;
  gsize length;
} Word;

/* Moves @word to the next one. It starts out empty, at the start of the name. */
static gboolean
next_word (Word *word)
{
  const char *at;

  if (word->text == NULL)
    return FALSE;
  for (word->text += word->length; *word->text != '\0' && !g_ascii_isalpha (*word->text);)
    word->text++;
  for (at = word->text; g_ascii_isalpha (*at); at++)
    if (at > word->text && g_ascii_isupper (*at) &&
        (g_ascii_islower (at[-1]) || (g_ascii_islower (at[1]) && at[1] != 's')))
      break;
  word->length = at - word->text;
  return word->length > 0;
}

static gboolean
is_word_or_plural (Word word, Word singular)
{
  gsize extra = word.length - singular.length;

  if (word.length < singular.length ||
      g_ascii_strncasecmp (word.text, singular.text, singular.length) != 0)
    return FALSE;
  return extra == 0 ||
         (singular.length > 1 && extra <= 2 &&
          g_ascii_strncasecmp (word.text + singular.length, &"es"[2 - extra], extra) == 0);
}

static gboolean
is_among (Word word, const char *words)
{
  for (Word other = { words, 0 }; *other.text != '\0';)
    {
      other.length = strcspn (other.text, " ");
      if (is_word_or_plural (word, other))
        return TRUE;
      other.text += other.length + (other.text[other.length] == ' ');
    }
  return FALSE;
}

gboolean
keep_name_has_word (const char *name, const char *words)
{
  for (Word word = { name, 0 }; next_word (&word);)
    if (is_among (word, words))
      return TRUE;
  return FALSE;
}

/* Whether it has a word, and none but these. The "m" of "m_name" does not count. */
gboolean
keep_name_has_only (const char *name, const char *words)
{
  gboolean has_any = FALSE;

  for (Word word = { name, 0 }; next_word (&word);)
    if (is_among (word, words))
      has_any = TRUE;
    else if (word.text != name || word.length > 1 || *name != 'm')
      return FALSE;
  return has_any;
}

gboolean
keep_name_ends_in (const char *name, const char *words)
{
  Word last = { "", 0 };

  for (Word word = { name, 0 }; next_word (&word);)
    last = word;
  return is_among (last, words);
}

/* Whether a word of @a is one of @b, or its singular. */
gboolean
keep_names_share_word (const char *a, const char *b)
{
  for (Word first = { a, 0 }; next_word (&first);)
    for (Word second = { b, 0 }; next_word (&second);)
      if (is_word_or_plural (second, first) ||
          (first.length == second.length - 2 && first.text[first.length - 1] == 'y' &&
           g_ascii_strncasecmp (first.text, second.text, first.length - 1) == 0))
        return TRUE;
  return FALSE;
}
