#pragma once

#include <gtk/gtk.h>

#include "app/ballast-filter-rules.h"

G_BEGIN_DECLS

/* The controls of one rule of a filter. It emits "remove" when the user asks for that. */
#define BALLAST_TYPE_RULE_ROW (ballast_rule_row_get_type ())
G_DECLARE_FINAL_TYPE (BallastRuleRow, ballast_rule_row, BALLAST, RULE_ROW, GtkListBoxRow)

GtkWidget *ballast_rule_row_new (BallastTrial *trial, const BallastFilterRule *rule);
void ballast_rule_row_add_to (BallastRuleRow *self, BallastFilterRules *rules);
void ballast_rule_row_focus_pattern (BallastRuleRow *self);

G_END_DECLS
