#pragma once

#include "base/keep-error.h"
#include "base/keep-rect.h"

G_BEGIN_DECLS

/* What can be done about a fault. How that is done depends on the program. */
typedef enum
{
  KEEP_ADVICE_SALVAGE,
  KEEP_ADVICE_BRING_BACK,
  KEEP_ADVICE_UNWRAP,
  KEEP_ADVICE_UNPACK,
  KEEP_ADVICE_ACCEPT_OLDER,
  KEEP_ADVICE_LIST_FAULTS,
  KEEP_ADVICE_COMPARE,
  KEEP_ADVICE_DRAFT_LAYOUT,
  KEEP_ADVICE_KEEP_LAYOUT,
  KEEP_ADVICE_NAME_VERSION,
  KEEP_ADVICE_SET_VERSION, /* its subject is the version's pointer */
  KEEP_ADVICE_TRUST,
  KEEP_ADVICE_POINTER,
  KEEP_ADVICE_RELATE_MAP,
  KEEP_N_ADVICES
} KeepAdvice;

/* Returns a translated sentence. @subject is NULL for most advice. */
typedef char *(*KeepAdviser) (KeepAdvice advice, const char *subject);

/* A place in words. It is returned by value, to be used within one expression. */
typedef struct
{
  char text[160];
} KeepPlaceText;

void keep_set_adviser (KeepAdviser func);
char *keep_dup_advised (const char *fact, KeepAdvice advice, const char *subject);
void keep_error_advise (GError **error, KeepAdvice advice, const char *subject);

/* As keep_fail(), with the program's advice after the message. */
#define keep_fail_advising(error, code, advice, ...)                                               \
  (keep_set_error (error, code, __VA_ARGS__), keep_error_advise (error, advice, NULL), FALSE)

void keep_set_plain_wording (gboolean is_plain);
gboolean keep_has_plain_wording (void);
KeepPlaceText keep_word_cell (gint64 x, gint64 y);
KeepPlaceText keep_word_rect (KeepRect cells);
KeepPlaceText keep_word_line (gsize line, gsize column);
char *keep_dup_field_text (const char *pointer);

G_END_DECLS
