#include "explain/frames.h"

#include <gtest/gtest.h>

namespace benchgate::explain {
namespace {

TEST(FunctionName, HasNoParametersTemplateArgumentsOrSuffix) {
  EXPECT_EQ(function_name("main"), "main");
  EXPECT_EQ(function_name("parse.constprop.0"), "parse");
  EXPECT_EQ(function_name("_ZNK3app6Parser4nextEi"), "app::Parser::next");
  EXPECT_EQ(function_name("_ZN12_GLOBAL__N_14scanEPKc.cold"), "scan");
  EXPECT_EQ(function_name("_Z3sumISt6vectorIiSaIiEEEmRKT_"), "sum");
  EXPECT_EQ(function_name("_Z4nameB5cxx11v"), "name");
  EXPECT_EQ(function_name("operators"), "operators");
}

TEST(FunctionName, KeepsOperatorsAndLambdas) {
  EXPECT_EQ(function_name("_ZN3appltERKNS_3KeyES2_"), "app::operator<");
  EXPECT_EQ(function_name("_Znwm"), "operator new");
  EXPECT_EQ(function_name("_ZlsIlLi0EE5DigitIT_XT0_EES2_l"), "operator<<");
  EXPECT_EQ(function_name("_ZZNK3app3Set4sortEvENKUliE_clEi"),
            "app::Set::sort::{lambda#1}::operator()");
}

TEST(FunctionName, ALibrarysTemplateTellsItsLambda) {
  EXPECT_EQ(
      lambda_within("_ZNSt6thread11_State_implINS_8_InvokerISt5tupleIJZ4mainEUlvE_EEEEE6_M_runEv"),
      "main::{lambda#1}::operator()");
  EXPECT_EQ(
      lambda_within("_ZNSt6thread11_State_implINS_8_InvokerISt5tupleIJZ4mainE3$_0EEEEE6_M_runEv"),
      "main::$_0::operator()");
  EXPECT_EQ(lambda_within("_ZSt4sortIPiEvT_S1_"), "");
}

TEST(FunctionName, ALibrarysTypeInItsSignatureDoesNotMakeItALibrarys) {
  EXPECT_FALSE(is_library_function(function_name("_Z4copyIiESt6vectorIT_SaIS1_EES3_")));
  EXPECT_TRUE(is_library_function(function_name("_ZSt4sortIPiEvT_S1_")));
  EXPECT_TRUE(is_runtime_function("_int_malloc"));
}

}  // namespace
}  // namespace benchgate::explain
