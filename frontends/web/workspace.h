// Holds the files and sessions that pages have open, and answers their routes. A request for one
// that was evicted gets {"expired": true}, and the page then sends its own copy again.
#pragma once

#include "frontends/session/database.h"
#include "frontends/session/session.h"
#include "frontends/web/lru_cache.h"
#include "frontends/web/requests.h"

namespace tengen::web {

// This class is thread-safe.
class Workspace {
 public:
  Workspace();

  Json open(const Request& upload);
  Json explore(const Request& message);
  Json session(const Request& message);

 private:
  // A file's games as they were read, and under the rules that were last asked for.
  class File {
   public:
    explicit File(Database games) : as_read_(std::make_shared<const Database>(std::move(games))) {}

    // Applies Database::assuming. Without a game's name, it returns the games as they were read.
    std::shared_ptr<const Database> games(const std::string& assumed = "");

   private:
    std::shared_ptr<const Database> as_read_;
    std::mutex lock_;
    std::string assumed_;
    std::shared_ptr<const Database> changed_;
  };

  // Adds the `fingerprint` of a file's game to the `answer`.
  std::optional<Session> start_session(const Json& request, Json& answer);

  LruCache<File> files_;
  LruCache<Session> sessions_;
  // All sessions share one lock, since each use is brief.
  std::mutex session_lock_;
};

}  // namespace tengen::web
