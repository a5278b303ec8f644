/* The rules for what should not be in a save at all. Their messages never quote the value. */

#include "config.h"

#include "base/keep-secrets.h"
#include "check/keep-check-secrets-private.h"
#include "check/keep-checker-private.h"
#include "check/keep-report-private.h"
#include "profile/keep-profile-private.h"

static gboolean
is_allowed (KeepChecker *self, const KeepNode *node)
{
  KeepJson allowed = keep_json_member (self->profile->json, "allowSecrets");
  g_autofree char *pointer = allowed.text != NULL ? keep_checker_dup_pointer (self, node) : NULL;

  return pointer != NULL && keep_profile_allows_secret (self->profile, pointer);
}

/* The content of a string, unescaped so that escapes cannot hide a secret. It is copied only if it
 * has any. */
static KeepJson
unquote (KeepJson string, char **buffer)
{
  if (string.text == NULL || string.text[0] != '"')
    return keep_json_wrap ("");
  if (memchr (string.text, '\\', string.length) == NULL)
    return (KeepJson){ string.text + 1, string.length - 2 };
  *buffer = keep_json_dup_string (string);
  return keep_json_wrap (*buffer);
}

/* Returns whether the values within @node need no check of their own. */
static gboolean
check_node (KeepChecker *self, const KeepNode *node)
{
  g_autofree char *name_buffer = NULL;
  g_autofree char *text_buffer = NULL;
  KeepJson name = unquote (node->key, &name_buffer);
  KeepJson text = unquote (node->value, &text_buffer);

  if (keep_is_secret_field (name.text, name.length, node->value.text, node->value.length) ||
      keep_text_holds_secret (name.text, name.length))
    {
      if (!is_allowed (self, node))
        keep_checker_add (self, "secret", node,
                          _ ("This field holds a password, token or key (%s)"), KEEP_MASK);
      return TRUE;
    }
  if (keep_text_holds_secret (text.text, text.length))
    {
      g_autofree char *masked = keep_text_dup_masked (text.text, (gssize) text.length);

      if (!is_allowed (self, node))
        keep_finding_set_fix (
            keep_checker_add (self, "secret", node,
                              _ ("This text holds a password, token or private key (%s)"),
                              KEEP_MASK),
            keep_json_quote (masked));
    }
  else if ((keep_text_holds_email (text.text, text.length) ||
            keep_text_holds_email (name.text, name.length)) &&
           !is_allowed (self, node))
    {
      KeepFinding *finding = keep_checker_add (
          self, "email-address", node, _ ("This holds an email address, which is personal data"));

      /* A package.json names its author on purpose. */
      if (keep_profile_get_layout_origin (self->profile) == KEEP_LAYOUT_NONE)
        finding->severity = KEEP_SEVERITY_NOTE;
    }
  return FALSE;
}

void
keep_check_comments (KeepChecker *self, KeepJson text)
{
  const char *at = text.text;

  if (memchr (text.text, '/', text.length) == NULL)
    return;
  for (KeepToken token; keep_json_next_token (&at, keep_json_end (text), &token);)
    if (keep_token_is_comment (&token))
      {
        g_autofree char *masked =
            keep_text_dup_masked (token.span.text, (gssize) token.span.length);
        KeepFinding *finding = NULL;

        if (!keep_json_same_text (keep_json_wrap (masked), token.span))
          finding = keep_checker_add (
              self, "secret", NULL, _ ("A comment holds a password, token or key (%s)"), KEEP_MASK);
        if (finding != NULL)
          {
            finding->place = keep_checker_locate (self, token.span.text);
            finding->fix_label = NULL;
          }
      }
}

void
keep_check_secrets (KeepChecker *self, const KeepNode *root)
{
  for (const KeepNode *node = root; node < root + root->size;)
    node += check_node (self, node) ? node->size : 1;
}
