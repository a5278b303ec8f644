/* Finds the holes in a text, and where reading can go on after one. */

#include "config.h"

#include "repair/salvage/keep-holes-private.h"
#include "repair/salvage/keep-salvage-private.h"

/* Impossible bytes that lie this close belong to one run of noise. */
#define NOISE_REACH 32

/* The next byte that no JSON text in UTF-8 can hold, or the end. */
static const char *
find_impossible (const char *at, const char *end)
{
  const guint64 ones = G_GUINT64_CONSTANT (0x0101010101010101);

  while (at < end)
    {
      guint64 word = 0;

      if (end - at >= 8)
        memcpy (&word, at, 8);
      /* Eight bytes of printable ASCII at once. */
      if ((((word - ' ' * ones) | word) & 0x80 * ones) == 0)
        at += 8;
      else if ((guchar) *at >= 0x80 ? (gint32) g_utf8_get_char_validated (at, end - at) >= 0
                                    : *at >= ' ' || keep_is_one_of (*at, "\n\r\t"))
        at = g_utf8_next_char (at);
      else
        break;
    }
  return at;
}

/* A lone bad byte, or a few of Windows-1252's letters and punctuation, are text in the wrong
 * encoding. */
static gboolean
is_misencoded_text (KeepJson cluster)
{
  int run = 0;

  for (const char *at = cluster.text; at < keep_json_end (cluster); at++)
    {
      guchar byte = *at;
      gboolean is_plausible =
          byte >= 0xc0 ||
          keep_is_one_of (*at, "\x80\x84\x85\x91\x92\x93\x94\x96\x97\xa1\xab\xb0\xbb\xbf");

      run = byte >= 0x80 ? run + 1 : 0;
      if (run > 3 || (byte < ' ' && !keep_is_one_of (*at, "\n\r\t")) ||
          (byte >= 0x80 && !is_plausible && cluster.length > 1))
        return FALSE;
    }
  return TRUE;
}

/* With @allows_legacy_text, what may be text in the wrong encoding is no hole, and is only counted.
 */
GArray *
keep_find_holes (KeepJson text, gboolean allows_legacy_text, guint *n_legacy_spans)
{
  GArray *holes = g_array_new (FALSE, FALSE, sizeof (KeepHoleSpan));
  const char *end = keep_json_end (text);
  const char *next = find_impossible (text.text, end);

  while (next < end)
    {
      KeepHoleSpan hole = { { next } };
      const char *at;

      do
        {
          hole.is_noise |= *next != '\0';
          for (at = next + 1; *next == '\0' && at < end && *at == '\0';)
            at++;
          next = find_impossible (at, end);
        }
      while (next < end && next - at < NOISE_REACH && (hole.is_noise || *next != '\0'));
      hole.span = keep_span (hole.span.text, at);
      if (allows_legacy_text && is_misencoded_text (hole.span))
        (*n_legacy_spans)++;
      else
        g_array_append_val (holes, hole);
    }
  return holes;
}

/* Whether the probe read a few sound tokens and then what may be a room's last brace. */
static gboolean
ends_like_a_room (const KeepFragmentParser *probe)
{
  const KeepLevel *last = keep_fragment_parser_get_level (probe, probe->outer->len - 1);

  return probe->outer->len >= 2 && probe->n_tokens >= 8 && last[-1].type == '{' &&
         probe->broken == keep_skip_white (last[-1].closer + 1, probe->end);
}

/* The earliest punctuation from which the text parses, which also settles whether @from lay
 * within a string. A list that opens just there counts as open already, with @first_type set. */
const char *
keep_find_resume_point (const char *from, const char *end, char *first_type)
{
  for (const char *at = from; at < end; at++)
    {
      g_auto (KeepFragmentParser) probe = { at, end, .is_probe = TRUE };
      const char *next;

      if (!keep_is_one_of (*at, ",[]{}\""))
        continue;
      next = keep_skip_white (at + 1, end);
      if (*at == '[' && next < end && (*next == '[' || *next == '{'))
        {
          probe.start++;
          probe.first_type = '[';
        }
      keep_fragment_parser_parse (&probe);
      *first_type = probe.first_type;
      if (probe.broken == NULL || ends_like_a_room (&probe))
        return probe.start;
      /* A long run without strings is real, unless it ends at a quote: then it was a string's
       * content. */
      if (probe.n_tokens > 64 && *probe.broken != '"')
        return probe.start;
      /* What was passed without a string would fail in the same place again. */
      if (probe.n_strings == 0 && probe.broken - at > 64)
        at = probe.broken - 1;
    }
  return end;
}
