#pragma once

namespace warren {

template <class Signature>
class Callback;

/// Refers to a callable that outlives it. Unlike std::function, it never allocates.
template <class Return, class... Args>
class Callback<Return(Args...)> {
 public:
  template <class Callable>
  Callback(const Callable& callable)
      : callable_(&callable), call_([](const void* target, Args... args) -> Return {
          return (*static_cast<const Callable*>(target))(args...);
        }) {}

  Return operator()(Args... args) const { return call_(callable_, args...); }

 private:
  const void* callable_;
  Return (*call_)(const void*, Args...);
};

}  // namespace warren
