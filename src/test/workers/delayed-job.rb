# Seeds the scene of weir.contract.Scene with the real Delayed Job, and on a cue starts its worker.
require "active_record"
require "active_job"
require "delayed_job_active_record"
require "erb"

ActiveRecord::Base.establish_connection(ARGV[0])
ActiveRecord::Migration.verbose = false
migration_version = "[#{ActiveRecord::Migration.current_version}]"
eval ERB.new(File.read(Gem.find_files("generators/delayed_job/templates/migration.rb").first ||
                       $LOAD_PATH.resolve_feature_path("generators/delayed_job/templates/migration").last)).result(binding)
CreateDelayedJobs.up

ActiveJob::Base.queue_adapter = :delayed_job
ActiveJob::Base.logger = Logger.new(nil)
Delayed::Worker.destroy_failed_jobs = false
Delayed::Worker.max_attempts = 2
Delayed::Worker.sleep_delay = 0.1

module Shop
  class << self
    attr_accessor :broken

    def run(name)
      raise "mailbox is full" if broken

      ActiveRecord::Base.connection.exec_insert("INSERT INTO runs VALUES ($1)", nil, [[nil, name.delete_prefix("job-")]], false)
    end
  end

  Mail = Struct.new(:name) do
    def perform = Shop.run(name)
  end

  class Report < ActiveJob::Base
    def perform(name) = Shop.run(name)
  end
end

worker = Delayed::Worker.new
Shop.broken = true
%w[retried left].each { |name| Delayed::Job.enqueue(Shop::Mail.new("job-#{name}"), queue: "emails") }
worker.work_off
Delayed::Job.update_all(run_at: Time.now.utc)
Delayed::Job.enqueue(Shop::Mail.new("job-backing"), queue: "emails")
worker.work_off
Delayed::Job.where(failed_at: nil).update_all(run_at: Time.now.utc + 3600)
Shop.broken = false

Shop.delay.run("job-held")
Delayed::Job.reserve(Delayed::Worker.new.tap { |other| other.name = "another worker" })
Shop::Report.perform_later("job-cancelled")
Shop.delay.run("job-restored")

puts "seeded"
$stdout.flush
$stdin.gets
worker.start
