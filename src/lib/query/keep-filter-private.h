#pragma once

#include "query/keep-query.h"

typedef enum
{
  KEEP_FILTER_ALL,
  KEEP_FILTER_ANY,
  KEEP_FILTER_NOT,
  KEEP_FILTER_TEXT,
  KEEP_FILTER_KIND,
  KEEP_FILTER_TYPE,
  KEEP_FILTER_HAS,
  KEEP_FILTER_ITEM,
  KEEP_FILTER_INSIDE,
  KEEP_FILTER_FIELD,
} KeepFilterTest;

/* The outcomes that a comparison accepts: ">" is GREATER. */
typedef enum
{
  KEEP_ORDER_LESS = 1,
  KEEP_ORDER_EQUAL = 2,
  KEEP_ORDER_GREATER = 4,
  KEEP_ORDER_ALIKE = 8,   /* the same number in other words, as the ids "12e4" and "120000" are */
  KEEP_ORDER_UNLIKE = 16, /* they have no order */
} KeepOrders;

#define KEEP_ORDERS_UNEQUAL                                                                        \
  (KEEP_ORDER_LESS | KEEP_ORDER_GREATER | KEEP_ORDER_ALIKE | KEEP_ORDER_UNLIKE)

/* The value on the right of a comparison, in each way that it can be read. */
typedef struct
{
  char *text;
  gboolean is_quoted;
  gboolean is_number;
  double number;
  gboolean is_time;
  gint64 instant;
} KeepOperand;

/* A node of the expression's tree. */
struct _KeepFilter
{
  KeepFilterTest test;
  GPtrArray *children;
  char *subject; /* the field, kind, item or text asked about */
  KeepOrders accepted;
  KeepOperand operand;
  gboolean is_strict; /* only a text equals an operand in quotes, and no text one without */
  gboolean is_blank;  /* it asks nothing, as when a script's variable was not set */
  KeepRect cells;
};

/* keep-compare.c */
gboolean keep_read_instant (const char *text, gint64 *instant);
void keep_operand_init (KeepOperand *self, char *text, gboolean is_quoted);
KeepOrders keep_operand_compare (const KeepOperand *self, KeepJson value);

/* keep-filter-match.c */
char *
keep_filter_dup_value (const KeepFilter *self, const KeepRecord *record, KeepProfile *profile);
KeepOrders keep_filter_compare (const KeepFilter *self, KeepJson value);
gboolean keep_filter_is_about_kinds (const KeepFilter *self);
gboolean keep_filter_require_kinds (const KeepFilter *self, KeepProfile *profile, GError **error);
