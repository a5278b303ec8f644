/* libtilekeep: rooms of 2D games with persistent worlds. Include only this header. */

#pragma once

#include "base/keep-error.h"
#include "base/keep-secrets.h"
#include "base/keep-text.h"
#include "base/keep-time.h"
#include "check/keep-migrate.h"
#include "check/keep-profile-draft.h"
#include "check/keep-report.h"
#include "edit/keep-field.h"
#include "edit/keep-filter.h"
#include "edit/keep-form.h"
#include "edit/keep-history.h"
#include "edit/keep-query.h"
#include "formats/keep-csv.h"
#include "model/keep-statistics.h"
#include "render/keep-camera.h"
#include "repair/keep-repair.h"
#include "store/keep-build-file.h"
#include "store/keep-draft.h"
#include "store/keep-watcher.h"
#include "store/keep-zip.h"
