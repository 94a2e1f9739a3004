/* Shows the files that a change touches, and asks whether to go on. */
#pragma once

#include "project/change/plan.h"
#include "ui/widgets/prompts.h"

/* Shows the files and warnings of @plan, which is for @change, over the window of @parent. @func is always
 * called: with 1 to go on, and else with 0. */
void piena_review_dialog_present (GtkWidget *parent, PienaProjectChange *change, PienaChangePlan *plan,
                                  PienaAnswerFunc func, gpointer data);
