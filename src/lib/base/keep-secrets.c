/* Knows a secret by its field's name or by its form, and masks it. This works on bare text,
 * so that it also serves the scraps of a damaged file. */

#include "config.h"

#include "base/keep-secrets.h"

#define SHORTEST_SECRET_FORM 14
#define NAME_DIGEST_LENGTH 12

/* Each repeat is possessive and starts at a word's edge, so that time stays linear. */
#define SECRET_FORMS                                                                               \
  "-----BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY[^\"]*+"                                                   \
  "|(?<![\\w-])(?:gh[pousr]_\\w{20,}+|github_pat_\\w{20,}+|glpat-[\\w-]{16,}+|npm_\\w{30,}+"       \
  "|xox[a-z]-[\\w-]{10,}+|[sr]k_(?:live|test)_\\w{10,}+|sk-(?=[\\w-]{0,40}\\d)[\\w-]{20,}+"        \
  "|A[KS]IA[A-Z0-9]{16}|AIza[\\w-]{30,}+|eyJ[\\w-]{6,}+\\.[\\w-]{2,}+\\.[\\w-]*+)"                 \
  "|\\bBearer \\K(?=[^\\s\"]{0,40}\\d)[\\w.~+/=-]{12,}+"                                           \
  "|:(?:\\\\?/){2}[^\\s/:@\"]{0,100}+:\\K(?!\\*{3}@)[^\\s/@\"]{1,200}+(?=@)"                       \
  "|[?&;](?i:(?:api_?|access_?)?(?:key|token)|appid|secret|password)=\\K[^\\s&;\"]{8,}+"
#define EMAIL                                                                                      \
  "(?<![\\w.+-])[\\w.+-]{1,64}+@(?:[A-Za-z0-9-]{1,63}+\\.){1,8}(?!png\\b|jpe?g\\b|webp\\b)[A-Za-"  \
  "z]{2,24}\\b"
/* A name, in whatever quotes survived, and the value after it. */
#define FIELD "(?<![\\w-])([\\w-]{3,}+)(?:\\\\?\"|'|\xe2\x80\x9d)?\\s*+[:=]\\s*+(?=(.{0,80}))"

static GRegex *
compile_once (GRegex **regex, const char *pattern)
{
  if (g_once_init_enter (regex))
    g_once_init_leave (
        regex, g_regex_new (pattern, G_REGEX_RAW | G_REGEX_OPTIMIZE | G_REGEX_DOTALL, 0, NULL));
  return *regex;
}

static GRegex *
get_secret_forms (void)
{
  static GRegex *regex;

  return compile_once (&regex, SECRET_FORMS);
}

static gboolean
ends_with_any (const char *name, const char *const *endings)
{
  for (; *endings != NULL; endings++)
    if (g_str_has_suffix (name, *endings))
      return TRUE;
  return FALSE;
}

/* A game's "token" may be a coin and its "secret" a riddle, so under such names the value must look
 * the part. */
static gboolean
looks_random (const char *json, gsize length)
{
  gboolean has_digit = FALSE;
  gsize n = 0;

  while (json[0] == '"' && n + 1 < length && json[n + 1] != '"' && json[n + 1] != ' ')
    has_digit |= g_ascii_isdigit (json[++n]);
  return n >= 16 || (n >= 7 && has_digit);
}

/**
 * keep_is_secret_field:
 * @name: a member's name, without quotes
 * @json: the text of its value
 *
 * Returns: whether that is a password, a token or a key, going by the name
 */
gboolean
keep_is_secret_field (const char *name, gsize name_length, const char *json, gsize json_length)
{
  static const char *const sure[] = { "password",     "passwd",       "pwd",         "passphrase",
                                      "passwordhash", "apikey",       "privatekey",  "secretkey",
                                      "accesskey",    "apitoken",     "accesstoken", "authtoken",
                                      "refreshtoken", "sessiontoken", "bearertoken", "bottoken",
                                      "clientsecret", "apisecret",    "credentials", NULL };
  static const char *const likely[] = { "token", "secret", "authorization", NULL };
  static const char *const blanks[] = { "\"\"", "null", "true", "false", "{}", "[]" };
  char plain[24];
  gsize n = 0;

  if (name_length < 3 || json_length == 0 ||
      (name_length < 5 && g_ascii_tolower (name[name_length - 1]) != 'd'))
    return FALSE;
  for (gsize i = name_length - MIN (name_length, sizeof plain - 1); i < name_length; i++)
    if (g_ascii_isalpha (name[i]))
      plain[n++] = g_ascii_tolower (name[i]);
  plain[n] = '\0';
  if (n < 3 || strchr ("dehynts", plain[n - 1]) == NULL)
    return FALSE;

  if (!ends_with_any (plain, sure))
    return ends_with_any (plain, likely) && looks_random (json, json_length);
  for (gsize i = 0; i < G_N_ELEMENTS (blanks); i++)
    if (json_length >= strlen (blanks[i]) && memcmp (json, blanks[i], strlen (blanks[i])) == 0)
      return FALSE;
  return TRUE;
}

/**
 * keep_text_holds_secret:
 *
 * Returns: whether @text has a private key, a well-known kind of token, or a URL with a password or
 * key
 */
gboolean
keep_text_holds_secret (const char *text, gsize length)
{
  return length >= SHORTEST_SECRET_FORM &&
         g_regex_match_full (get_secret_forms (), text, (gssize) length, 0, 0, NULL, NULL);
}

gboolean
keep_text_holds_email (const char *text, gsize length)
{
  static GRegex *regex;

  return memchr (text, '@', length) != NULL &&
         g_regex_match_full (compile_once (&regex, EMAIL), text, (gssize) length, 0, 0, NULL, NULL);
}

/* The end of a value that may be cut short or misspelled. In doubt, more is taken. */
static const char *
skip_value (const char *at, const char *end)
{
  gboolean in_string = FALSE;
  int depth = 0;

  for (; at < end; at++)
    if (*at == '\\' && at + 1 < end)
      at++;
    else if (*at == '"')
      in_string = !in_string;
    else if (!in_string && depth == 0 && (*at == ',' || *at == '}' || *at == ']' || *at == '\n'))
      break;
    else if (!in_string)
      depth += (*at == '{' || *at == '[') - (*at == '}' || *at == ']');
  return at;
}

static GString *
mask_fields (const char *text, gsize length)
{
  static GRegex *regex;
  GString *out = g_string_sized_new (length);
  g_autoptr (GMatchInfo) match = NULL;
  const char *copied = text;

  for (g_regex_match_full (compile_once (&regex, FIELD), text, (gssize) length, 0, 0, &match, NULL);
       g_match_info_matches (match); g_match_info_next (match, NULL))
    {
      int name[2];
      int value[2];

      g_match_info_fetch_pos (match, 1, &name[0], &name[1]);
      g_match_info_fetch_pos (match, 2, &value[0], &value[1]);
      if (text + name[0] < copied || !keep_is_secret_field (text + name[0], name[1] - name[0],
                                                            text + value[0], value[1] - value[0]))
        continue;
      g_string_append (g_string_append_len (out, copied, text + value[0] - copied),
                       "\"" KEEP_MASK "\"");
      copied = skip_value (text + value[0], text + length);
    }
  return g_string_append_len (out, copied, text + length - copied);
}

/**
 * keep_text_dup_masked:
 * @text: JSON, a scrap of it, or a message that quotes some; without NULs
 * @length: its length, or -1
 *
 * Returns: (transfer full): @text with %KEEP_MASK in place of each secret
 */
char *
keep_text_dup_masked (const char *text, gssize length)
{
  g_autoptr (GString) masked = mask_fields (text, length < 0 ? strlen (text) : (gsize) length);

  return keep_text_dup_redacted (masked->str);
}

/**
 * keep_text_dup_redacted:
 *
 * Returns: (transfer full): @text with %KEEP_MASK in place of what keep_text_holds_secret() finds
 */
char *
keep_text_dup_redacted (const char *text)
{
  char *result = g_regex_replace_literal (get_secret_forms (), text, -1, 0, KEEP_MASK, 0, NULL);

  return result != NULL ? result : g_strdup (KEEP_MASK);
}

/**
 * keep_name_dup_redacted:
 * @name: an id, or a member's name
 *
 * Returns: (transfer full): as keep_text_dup_redacted(), but a name with a secret ends in a digest
 *   of itself, so that two never become one
 */
char *
keep_name_dup_redacted (const char *name)
{
  g_autofree char *redacted = NULL;
  g_autofree char *digest = NULL;

  if (!keep_text_holds_secret (name, strlen (name)))
    return g_strdup (name);
  redacted = keep_text_dup_redacted (name);
  digest = g_compute_checksum_for_string (G_CHECKSUM_SHA256, name, -1);
  return g_strdup_printf ("%s (%.*s)", redacted, NAME_DIGEST_LENGTH, digest);
}
