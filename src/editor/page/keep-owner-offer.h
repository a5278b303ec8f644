#pragma once

#include "document/keep-document.h"
#include "page/keep-page-frame.h"

#define KEEP_TYPE_OWNER_OFFER (keep_owner_offer_get_type ())
G_DECLARE_FINAL_TYPE (KeepOwnerOffer, keep_owner_offer, KEEP, OWNER_OFFER, GObject)

KeepOwnerOffer *keep_owner_offer_new (KeepPageFrame *frame, KeepDocument *document);
