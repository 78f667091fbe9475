#include "model/net.h"
#include "model/tensor_file.h"
#include "model/user_net.h"
#include "tests/helpers/helpers.h"

namespace tengen {
namespace {

TEST(NetFile, SurvivesARoundTrip) {
  for (const NetShape& shape :
       {NetShape{.layers = 2}, NetShape{.value_units = 128}, NetShape{NetKind::Resnet, 8, 2},
        NetShape{.kind = NetKind::Pairs, .sites = 40}}) {
    Net net = random_net(parse_rules("renju:13"), shape, 1);
    net.generation = 7;
    net.samples = 5'000'000'000;
    net.tactics = net.visit_targets = shape.kind == NetKind::Lines;
    const Net back = decode_net(encode_net(net));
    EXPECT_EQ(back.weights, net.weights);
    EXPECT_EQ(back.rules, net.rules);
    EXPECT_EQ(to_string(back.shape), to_string(shape));
    EXPECT_EQ(back.generation, 7);
    EXPECT_EQ(back.samples, net.samples);
    EXPECT_EQ(back.tactics, net.tactics);
    EXPECT_EQ(back.visit_targets, net.visit_targets);
  }
}

TEST(NetFile, HasTheOldestVersionThatHoldsItsShape) {
  const auto version_of = [](const NetShape& shape) {
    return decode_tensor_file(encode_net(random_net({}, shape, 1)), {"tengen-net", 2})
        .count("format_version");
  };
  EXPECT_EQ(version_of({.channels = 64, .layers = 5}), 1);
  EXPECT_EQ(version_of({.kind = NetKind::Pairs}), 2);
  EXPECT_EQ(version_of({.kind = NetKind::Resnet, .policy_units = 64}), 1);
  EXPECT_EQ(version_of({.policy_units = 64}), 2);
}

TEST(NetFile, DamageAnywhereIsNoticed) {
  const Net net = random_net(parse_rules("tictactoe"), {NetKind::Resnet, 2, 1}, 1);
  const std::string whole = encode_net(net);
  Random random(5);
  for (int trial = 0; trial < 2000; ++trial) {
    std::string damaged = whole;
    const int at = random.below(static_cast<int>(whole.size()));
    damaged[at] = static_cast<char>(damaged[at] ^ 1 << random.below(8));
    // A flip in the header's padding, or in the word "checksum", does no harm.
    error_of([&] { EXPECT_EQ(encode_net(decode_net(damaged)), whole) << at; });
    EXPECT_NE(error_of([&] { decode_net(whole.substr(0, at)); }), "no error");
  }
}

TEST(NetFile, ANewerVersionOrAnotherFormatIsNamed) {
  EXPECT_THAT(error_of([] { decode_net(encode_tensor_file({}, {"tengen-net", 5})); }),
              HasSubstr("version 5"));
  EXPECT_THAT(error_of([] { decode_net(encode_tensor_file({}, {"other", 1})); }),
              HasSubstr("not in the tengen-net format"));
}

Net users_net() {
  UserNet user{.name = "Mine", .parameters = 2};
  user.weights.tensors["weight"] = {{2}, {1, 2}};
  user.weights.raw_tensors["count"] = {"I64", {}, std::string("\7\0\0\0\0\0\0\0", 8)};
  user.weights.raw_tensors["nothing"] = {"F64", {0, 3}, ""};
  Net net;
  net.rules = parse_rules("othello:6");
  net.user = std::make_shared<const UserNet>(user);
  return net;
}

TEST(NetFile, AUsersNetKeepsTensorsOfAnyTypeUnderItsChecksum) {
  std::string bytes = encode_net(users_net());
  const Net read = decode_net(bytes, UserNets::Accepted);
  EXPECT_EQ(describe(read), "Mine");
  EXPECT_EQ(read.user->weights.raw_tensors.at("count").bytes.front(), 7);
  EXPECT_EQ(encode_net(read), bytes);
  bytes.back() = 1;
  EXPECT_THAT(error_of([&] { decode_net(bytes, UserNets::Accepted); }), HasSubstr("checksum"));
}

TEST(NetFile, AUsersNetPlaysOnlyWhileItsModelIsLoaded) {
  const std::string bytes = encode_net(users_net());
  EXPECT_THAT(error_of([&] { decode_net(bytes); }), HasSubstr("one of Tengen's own nets"));
  const Net net = decode_net(bytes, UserNets::Accepted);
  std::vector<float> given;
  {
    const ModelLoan loan({users_net(), [&](const TensorFile& weights) {
                            given = weights.values("weight", {2});
                            return EvaluatorFactory();
                          }});
    user_evaluators(*net.user);
    EXPECT_THAT(error_of([] { ModelLoan({users_net()}); }), HasSubstr("another model"));
  }
  EXPECT_EQ(given, std::vector<float>({1, 2}));
  EXPECT_THAT(error_of([&] { check_plays(net, net.rules); }), HasSubstr("--model"));
}

TEST(NetFile, ASizeThatIsNoWholeNumberIsRefused) {
  for (const std::string_view key : {"shape", "data_offsets"}) {
    std::string bytes =
        encode_tensor_file({{}, {{"x", {{1000}, std::vector(1000, 0.0F)}}}}, {"tengen-net", 1});
    bytes.replace(bytes.find("000]", bytes.find(key)), 3, "e99");
    EXPECT_THAT(error_of([&] { decode_net(bytes); }), HasSubstr("must be whole numbers"));
  }
}

TEST(NetFile, AWeightThatCouldOverflowIsRefused) {
  Net net = random_net({}, {}, 1);
  net.weights.front() = 1e30F;
  EXPECT_THAT(error_of([&] { decode_net(encode_net(net)); }), HasSubstr("pattern.first.weight"));
}

}  // namespace
}  // namespace tengen
