<?xml version="1.0" encoding="UTF-8"?>
<!-- For simulations: shared memory that is large enough for images, which the default drops. -->
<profiles xmlns="http://www.eprosima.com/XMLSchemas/fastRTPS_Profiles">
  <transport_descriptors>
    <transport_descriptor>
      <transport_id>roomy_shared_memory</transport_id>
      <type>SHM</type>
      <!-- 4 MiB for each process, so that a whole graph fits in a container's 64 MiB. -->
      <segment_size>4194304</segment_size>
      <!-- For this long a killed node blocks those that write to it; the default is 1000. -->
      <healthy_check_timeout_ms>100</healthy_check_timeout_ms>
    </transport_descriptor>
  </transport_descriptors>
  <participant profile_name="simulation" is_default_profile="true">
    <rtps>
      <useBuiltinTransports>false</useBuiltinTransports>
      <userTransports>
        <transport_id>roomy_shared_memory</transport_id>
      </userTransports>
    </rtps>
  </participant>
</profiles>
