#pragma once

#include "profile/keep-profile.h"

G_BEGIN_DECLS

typedef enum
{
  KEEP_FIELD_NUMBER,
  KEEP_FIELD_TEXT,
  KEEP_FIELD_SWITCH,
  KEEP_FIELD_CHOICE,
  KEEP_FIELD_COLOR,
  KEEP_FIELD_POINT,
  KEEP_FIELD_TILE,
  KEEP_FIELD_ITEM,
  KEEP_FIELD_REFERENCE,
} KeepFieldType;

/* A value that a blueprint declares for its records. */
typedef struct
{
  char *pointer; /* within a record */
  char *label;   /* may be NULL */
  double least;  /* of a number; infinite where there is no bound */
  double most;
  KeepJson default_value;
  GStrv choices; /* NULL but for a choice */
  char *name;
  char *to; /* the blueprint of a reference's target; NULL for any */
  KeepFieldType type;
  gboolean is_list;
  gboolean is_whole;
  gboolean is_absolute;
} KeepTypedField;

/* It lives as long as its profile. */
typedef struct
{
  char *name;
  KeepJson json;
  GPtrArray *fields; /* of KeepTypedField */
  gboolean is_built_in;
} KeepBlueprint;

gboolean keep_profile_has_typed_fields (KeepProfile *self);
gboolean keep_profile_may_find_fields (KeepProfile *self, KeepJson record);
GPtrArray *keep_profile_get_blueprints (KeepProfile *self);
const KeepBlueprint *
keep_profile_find_typed_blueprint (KeepProfile *self, KeepKind kind, KeepJson record);
const KeepBlueprint *keep_profile_get_blueprint (KeepProfile *self, const char *name);
const KeepBlueprint *
keep_profile_find_blueprint (KeepProfile *self, KeepKind kind, KeepJson record);
KeepKind keep_blueprint_get_kind (const KeepBlueprint *self, KeepProfile *profile);
const KeepTypedField *keep_blueprint_find_field (const KeepBlueprint *self, const char *name);
char *keep_blueprint_dup_record (const KeepBlueprint *self, KeepProfile *profile);

gboolean keep_typed_field_accepts (const KeepTypedField *self, KeepJson value, GError **error);
GArray *keep_typed_field_list_values (const KeepTypedField *self, KeepJson record);

G_END_DECLS
