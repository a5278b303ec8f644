/* Which command helps with a fault that the library has stated. */

#include "config.h"

#include "cli-advice.h"

char *
cli_advise (KeepAdvice advice, const char *subject)
{
  static const char *const sentences[KEEP_N_ADVICES] = {
    [KEEP_ADVICE_SALVAGE] = N_ ("“tilekeep repair” can salvage it"),
    [KEEP_ADVICE_BRING_BACK] = N_ ("“tilekeep repair” shows what can be brought back"),
    [KEEP_ADVICE_UNWRAP] = N_ ("“tilekeep repair” can take it out"),
    [KEEP_ADVICE_UNPACK] = N_ ("“tilekeep repair” unpacks it"),
    [KEEP_ADVICE_ACCEPT_OLDER] = N_ ("Or let “tilekeep repair” accept the older state"),
    [KEEP_ADVICE_LIST_FAULTS] = N_ ("“tilekeep check” lists them"),
    [KEEP_ADVICE_COMPARE] = N_ ("“tilekeep diff” compares them"),
    [KEEP_ADVICE_DRAFT_LAYOUT] = N_ ("“tilekeep profile init” drafts one"),
    [KEEP_ADVICE_KEEP_LAYOUT] = N_ ("Do that in the editor, or with “tilekeep profile init”"),
    [KEEP_ADVICE_NAME_VERSION] = N_ ("Use “tilekeep migrate FILE --from N”"),
    [KEEP_ADVICE_TRUST] = N_ ("See “tilekeep profile trust”"),
    [KEEP_ADVICE_POINTER] = N_ ("An example is /entities/0/pos"),
    [KEEP_ADVICE_RELATE_MAP] =
        N_ ("Add --take-as=later to make the room follow this map, or --take-as=copy "
            "to add only what is new in it"),
  };

  if (advice == KEEP_ADVICE_SET_VERSION)
    return g_strdup_printf (_ ("Use “tilekeep set FILE %s N”"), subject);
  return g_strdup (_ (sentences[advice]));
}
