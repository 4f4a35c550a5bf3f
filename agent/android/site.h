/* Holding a frame on the phone. */
#ifndef PT_ANDROID_SITE_H
#define PT_ANDROID_SITE_H
#include "agent/app/site.h"

extern const struct pt_site pt_phone_site;
#endif
