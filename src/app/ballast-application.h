#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

#define BALLAST_TYPE_APPLICATION (ballast_application_get_type ())
G_DECLARE_FINAL_TYPE (BallastApplication, ballast_application, BALLAST, APPLICATION, AdwApplication)

BallastApplication *ballast_application_new (void);

G_END_DECLS
