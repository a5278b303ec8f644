#pragma once

#include "storage/keep-backend-private.h"

G_DECLARE_FINAL_TYPE (KeepJsonBackend, keep_json_backend, KEEP, JSON_BACKEND, GObject)
