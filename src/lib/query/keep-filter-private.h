#pragma once

#include "query/keep-filter.h"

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

/* The outcomes that a comparison accepts: ">=" is GREATER | EQUAL. */
typedef enum
{
  KEEP_ORDER_LESS = 1,
  KEEP_ORDER_EQUAL = 2,
  KEEP_ORDER_GREATER = 4,
  KEEP_ORDER_UNLIKE = 8,
} KeepOrders;

/* A node of the expression's tree. */
struct _KeepFilter
{
  KeepFilterTest test;
  GPtrArray *children;
  char *subject; /* the field, item, type or text asked about */
  KeepOrders accepted;
  char *operand;
  KeepKind kind;
  KeepRect cells;
};
