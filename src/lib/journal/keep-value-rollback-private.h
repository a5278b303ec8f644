/* Taking back the chosen changes of some JSON, field by field. */

#pragma once

#include "journal/keep-verdict-private.h"

typedef struct
{
  const KeepMaker *maker;
  KeepJson sides[2];
} KeepValueChange;

/* Is told of a field that is left, since @later changed it. */
typedef void (*KeepLeftFieldFunc) (const char *pointer, const KeepMaker *later, gpointer user_data);

char *keep_value_roll_back (KeepJson present,
                            const GArray *changes,
                            KeepLeftFieldFunc func,
                            gpointer user_data);
